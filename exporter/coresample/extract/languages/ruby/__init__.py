"""Defines the Ruby language.

Constants and classes are declared, but a variable's type is known only where its value is created.
"""

from typing import TYPE_CHECKING

from coresample.extract.languages.ruby.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

_CORE = r"""
    puts print p pp warn raise fail throw catch loop lambda proc sleep exit abort rand s?printf format open system
    block_given\? binding caller(_locations)? eval at_exit __(method|dir)__ attr_(reader|writer|accessor) include extend
    prepend private(_constant|_class_method)? protected public module_function alias_method define_method
    (Basic)?Object Class Module Kernel Comparable Enumera(ble|tor) Array Hash String Symbol Integer Float Numeric Range
    Regexp Struct Data Set Proc Time File IO Dir Process Thread Mutex Queue Fiber Math Marshal Random Encoding Signal
    FileUtils Pathname StringIO Tempfile JSON YAML ERB URI Date(Time)? Logger SecureRandom Digest OpenSSL Zlib Timeout
    ENV ARGV STD(IN|OUT|ERR) Errno GC ObjectSpace Exception
    (Standard|Argument|Runtime|Type|Name|NoMethod|Key|Index|Range|IO|EOF|Load|NotImplemented|Frozen)Error
"""
_OF_EVERY_OBJECT = """
    class is_a? kind_of? instance_of? nil? respond_to? send public_send __send__ freeze frozen? dup clone tap then to_s
    inspect hash object_id equal? eql? method extend instance_variable_get instance_variable_set instance_eval
    instance_exec class_eval const_get const_set const_defined? name singleton_class define_singleton_method
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.ruby.load_path import LoadPath

    return LoadPath


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.ruby.dialect import Ruby

    return Ruby


_RULES = Rules(
    _load_layout,
    OneOf(_CORE),
    built_in_members=words(_OF_EVERY_OBJECT),
    open_namespaces=True,
    reopens_types=True,
    linearises_mixins=True,
    types_are_objects=True,
    subclasses_supply_methods=True,
    attributes_look_like_calls=True,
    inherits_constructors=True,
    type_preserving_methods=words("dup clone freeze tap"),
)

RUBY = scoped_language(
    "ruby",
    ".rb .rake .gemspec .ru",
    ScopedGrammar("tree-sitter-ruby", ("ruby/captures.scm",), gaps=GAPS),
    _load_dialect,
    _RULES,
    tests=r"(^|/)spec/|_(spec|test)\.rb$|(^|/)test_[^/]*\.rb$",
    manifests=(".gemspec",),
)
