"""Lists the languages in which unused code is looked for. One belongs here only once its precision is measured."""

from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.go import GO
from coresample.resolve.unused.java import JAVA
from coresample.resolve.unused.javascript import JAVASCRIPT
from coresample.resolve.unused.python import PYTHON
from coresample.resolve.unused.ruby import RUBY

FINDERS: tuple[Finder, ...] = (GO, JAVA, JAVASCRIPT, PYTHON, RUBY)
