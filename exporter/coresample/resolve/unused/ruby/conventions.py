"""Holds what we know of Ruby's and Rails' conventions. Any base or mixin that is not here keeps all methods alive."""

import re

from coresample.extract.languages.scoped.rules import OneOf

RAILS_BASES = OneOf(r"(ActiveRecord|ActiveJob|ActionMailer|ActionController)::Base ActionController::API")

KNOWN_BASES = OneOf(r"""
    (Standard|Runtime|Argument)Error Comparable Enumerable Singleton Forwardable ActiveSupport::Concern
    ActiveModel::(Model|Validations|Attributes|Conversion|Naming) ActionView::Helpers(::\w+)? Sidekiq::(Worker|Job)
    Rails\.application\.routes\.url_helpers ERB::Util Pundit(::Authorization)? Pagy::(Backend|Frontend)
""")
"""`HOOKS` has what these call."""

HOOKS = OneOf(r"""
    initialize\w* method_missing respond_to\w* const_missing included extended prepended inherited method_added
    append_features to_\w+ as_json inspect hash eql each call coerce succ marshal_\w+ encode_with init_with dump load
    deconstruct\w* pretty_print message detailed_message backtrace cause exception name new
    read write close flush rewind size length empty blank present puts print gets key fetch
    index show create edit update destroy delete save reload valid validate\w* touch id errors attributes persisted
    perform\w* serializ\w+ deserialize cast max_attempts max_run_time reschedule_at destroy_failed_jobs queue_name
    display_name enqueue success error failure before after (before|after|around|on)_\w+ _\w+
    table_name\w* primary_key inheritance_column (find_)?sti_\w+ polymorphic_\w+ model_name param_key i18n_scope
    human_attribute_name lookup_ancestors read_attribute\w* cache_(key|version)\w* readonly new_record default_\w+
    use_relative_model_naming \w+_(path|url|attributes|changed|type|ids?) autosave_\w+ url_(options|for) ransack\w+
    append_info_to_payload handle_unverified_request verified_request verify_authenticity_token process\w* render\w*
    protect_against_forgery form_authenticity_\w+ action_missing controller_name local_prefixes redirect_to \w*layout
    current_\w+ pundit_\w+ policy\w* pagy\w+ \w+_for_paper_trail paper_trail_\w+ authenticat\w+ \w*devise\w*
    \w+_for_authentication \w*inactive_message unauthenticated_message (password|email|confirmation)_required
    find_(for|first_by)_\w+ send_\w+_(instructions|notification) valid_password remember_\w+ timeout_in
    stored_location_for \w+_path_for require_no_authentication not_authenticated doorkeeper_\w+
    should_generate_new_friendly_id normalize_friendly_id resolve_friendly_id_conflict slug_candidates
    search_(data|routing|document_id) should_index as_indexed_json flipper_\w+ rails_admin\w* deliver\w*
    delivering_email delivered_email previewing_email matches per_page build_\w+ resource(_name|_class)?
""")
"""The methods that Ruby, Rails or a popular gem calls, without `?` or `!`. They include a resource's seven actions."""

IMPLIED_METHODS = {"load_and_authorize_resource": "*_params", "load_resource": "*_params", "acts_as_list": "scope_*"}
"""A gem's macro, and the shape of the names of the methods that it calls."""

FOUND_BY_NAME = re.compile(
    r"(?:Policy|Serializer|Decorator|Presenter|Validator|Preview|Input|Uploader|Dashboard|Component|Channel|Drop"
    r"|Resource|Ability|Observer|Builder|Adapter|Strategy|Generator|Formatter|Subscriber|Type|Cell|Mailbox)$"
)
"""A framework derives the names of such classes, and of their methods, from other names."""

LOADED_BY_RAILS = re.compile(r"(?:Controller|Helper|Job|Worker|Mailer)$")
"""Such a class is used without being named. Its methods are named, or are hooks."""

AUTOLOADED = re.compile(r"(?:app/(?!views/|assets/)\w+/(?:concerns/)?|lib/(?!tasks/|generators/|templates/))(.+)\.rb")

STARTED = re.compile(
    r"config/|db/|config\.ru$|.*\.rake$|app/(?:controllers|jobs|workers|mailers|channels)/(?!concerns/)"
)

ANY_ACTION = re.compile(r"""["'][^"'\n]{0,200}[/(]:action\b""")

HYPHENATED = re.compile(r"\b\w++(?:-\w++)+")
"""The route `get "sign-up"` leads to the action `sign_up`."""

MAY_NAME_CODE = re.compile(
    r"""(?ix) \.(?:rb|rake|ru|erb|haml|slim|jbuilder|builder|rabl|arb|axlsx|prawn|ruby|thor|jb|liquid|mustache|ya?ml
        |sql|sh|md|toml|conf|service|cron)$
    | (?:^|/)(?:app/views/|bin/|exe/|scripts?/|(?:Docker|Make|Proc|Rake|Gem|Cap|Guard)file|crontab)"""
)
