"""Tests which file a use depends on when several open one type or namespace. Expectations are worked by hand."""

import pytest

from coresample.extract.languages import language_of
from coresample.resolve.imports import link
from tests.extract.inline import facts_of
from tests.resolve.marked import check_calls

RAILS = {
    "Gemfile.lock": "GEM\r\n  specs:\r\n    rails (8.0.0)\r\n    rspec-core (3.0)\r\n    page-object (2.0)\r\n",
    "config/initializers/rails.rb": "module Rails\n  def self.stage; end\n  module Console; def me; end; end\nend",
    "config/initializers/records.rb": "class ActiveRecord::Base\n  include Comparable\n  def audit; end\nend",
    "lib/string.rb": "class String\n  def shout; end\nend",
    "lib/tasks/build.rake": "module RSpec\n  module Core; end\nend",
    "lib/http_client.rb": "module Net\n  class HTTP; def start; end; end\nend",
    "lib/shop.rb": "module Shop\n  def self.root; end\nend",
    "lib/shop/config.rb": "module Shop\n  LIMIT = 1\n  class << self; def logger; end; end\nend",
    "lib/shop/cart.rb": "module Shop\n  class Cart; def initialize; end; end\nend",
    "lib/shop/carts/gift.rb": "module Shop\n  module Carts; class Gift < Cart; end; end\nend",
    "lib/shop/carts/saved.rb": "module Shop\n  module Carts; class Saved; end; end\nend",
    "lib/rack/throttle.rb": "module Rack\n  class Throttle; end\nend",
    "app/models/page.rb": "class Page; end",
    "app/models/user.rb": "class User < ApplicationRecord; end",
    "app/models/user/role.rb": "class User\n  class Role; end\nend",
    "app/models/admin/user.rb": "module Admin\n  class User; end\nend",
    "app/models/admin/log.rb": "module Admin\n  class Log; end\nend",
    "config/initializers/jobs.rb": "class Delayed::Job\n  def retry!; end\nend",
    "Gemfile": "gem 'delayed_job'",
    "spec/b_spec.rb": "def build; end",
    "spec/support/shared.rb": "shared_context 'a' do\n  def subject; end\nend",
    "spec/support/user.rb": "class User\n  def fake; end\nend",
}


def targets(files, path):
    facts = {each: facts_of(each, source) for each, source in files.items() if language_of(each)}
    return sorted(edge.target for edge in link(facts, files, files.get).edges if edge.source == path)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("Rails.env; Rails::Application; RSpec.describe; RSpec::Core; String.new; Net::HTTP.get", []),
        ("class A < ActiveRecord::Base; end", []),
        ("class A < ActiveRecord::Base; def f; audit; end; end", ["config/initializers/records.rb"]),
        ("Rails.stage", ["config/initializers/rails.rb"]),
        ("'a'.shout", ["lib/string.rb"]),
        ("Net::HTTP.new.start", ["lib/http_client.rb"]),
        ("Rack::Throttle", ["lib/rack/throttle.rb"]),
        ("Page", ["app/models/page.rb"]),
        ("Shop.root", ["lib/shop.rb"]),
        ("Shop.logger; Shop::LIMIT", ["lib/shop/config.rb"]),
        ("Shop::Cart.new", ["lib/shop/cart.rb"]),
        ("Shop::Carts::Gift.new", ["lib/shop/carts/gift.rb"]),
        ("Delayed::Job.count; build; subject", []),
        ("class Shop::Till; end", []),
        ("User.find(1)", ["app/models/user.rb"]),
        ("User::Role", ["app/models/user/role.rb"]),
        ("Admin::Log", ["app/models/admin/log.rb"]),
        ("module Admin; class A; User; end; end", ["app/models/admin/user.rb"]),
        ("class Admin::A; User; end", ["app/models/user.rb"]),
    ],
)
def test_a_ruby_use_goes_to_the_file_that_defines_or_adds_it(code, expected):
    for path in ("app/a.rb", "spec/a_spec.rb"):
        assert targets(RAILS | {path: code}, path) == expected


def test_what_a_task_or_a_script_declares_is_seen_only_by_its_kind_or_through_require():
    files = {"lib/tasks/a.rake": "def run; end", "script/b.rb": "def work; end"}
    for path, code, expected in (
        ("config.ru", "run; work", []),
        ("lib/tasks/c.rake", "run; work", ["lib/tasks/a.rake"]),
        ("c.rb", "require_relative 'script/b'\nwork # => work: scope script/b.rb#work", ["script/b.rb"]),
    ):
        assert targets(files | {path: code}, path) == expected
    check_calls(files | {path: code})


@pytest.mark.parametrize(
    "path",
    [
        '::File.expand_path("../../config/boot", __FILE__)',
        "File.expand_path('../config/boot', __dir__)",
        'Rails.root.join("config", "boot.rb").to_s',
    ],
)
def test_a_require_of_a_built_path_leads_to_its_file(path):
    assert targets({"config/boot.rb": "", "app/a.rb": f"require {path}"}, "app/a.rb") == ["config/boot.rb"]


def test_calls_on_a_reopened_class_are_outside_unless_it_adds_the_method():
    code = """
        Rails.env # => env: outside
        'a'.upcase # => upcase: outside
        'a'.shout # => shout: flow lib/string.rb#String.shout
    """
    check_calls(RAILS | {"a.rb": code})


SWIFT = {"Text.swift": "extension String { func shout() {} }"}
PARTIAL = {"Job.cs": "partial class Job {}", "Job.Retries.cs": "partial class Job { public void Retry() {} }"}
SERVICES = {
    "E.cs": "namespace Microsoft.Extensions.Hosting; static class E { public static void Go(this string s) {} }"
}
USING = "using Microsoft.Extensions.Hosting;\n"


@pytest.mark.parametrize(
    ("files", "path", "code", "expected"),
    [
        (SWIFT, "a.swift", "func f(s: String) { s.uppercased() }", []),
        (SWIFT, "a.swift", "func f(s: String) { s.shout() }", ["Text.swift"]),
        (PARTIAL, "A.cs", "class A { Job job; }", ["Job.cs"]),
        (PARTIAL, "A.cs", "class A { void F(Job job) { job.Retry(); } }", ["Job.Retries.cs", "Job.cs"]),
        (SERVICES, "A.cs", USING + "class A { void F(IHost h) { h.Run(); } }", ["nuget:Microsoft.Extensions.Hosting"]),
        (
            SERVICES,
            "A.cs",
            USING + "class A { void F(string s) { s.Go(); } }",
            ["E.cs", "nuget:Microsoft.Extensions.Hosting"],
        ),
        ({"t.kt": "fun String.shout() {}"}, "a.kt", "fun f(s: String) { s.trim() }", []),
        ({"h.hpp": "namespace std { template<> struct hash<A> {}; }"}, "a.cpp", "std::hash<int> h;", []),
        (
            {"s.php": "<?php namespace Illuminate\\Support; function mine() {}"},
            "a.php",
            "<?php use Illuminate\\Support\\Str; Str::of();",
            ["composer:Illuminate\\Support"],
        ),
    ],
)
def test_adding_to_a_type_or_namespace_does_not_own_it(files, path, code, expected):
    assert targets(files | {path: code}, path) == expected
