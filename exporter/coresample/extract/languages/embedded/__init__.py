"""Reads code that lies inside a file of another format, such as a component or a notebook.

A format is one function, from the file's text to a `Projection`: code in a host language, each line of which knows its
line in the file. The host's extractor reads that code, and the lines in its facts are then moved to those of the file.

    1  <script setup>                         2  const shown = price(2)
    2  const shown = price(2)                 4  ;export default function $$template() {
    3  </script>                              5  if (shown) { Tag(); }
    4  <template>                             6  }
    5    <Tag v-if="shown" />
    6  </template>

`embedded_language` makes a `Language` of such a function. `ParsedFile.origin` tells written code from generated code.
"""
