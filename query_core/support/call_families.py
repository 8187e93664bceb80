"""Groups the languages whose code can call one another directly."""

_FAMILIES = {
    **dict.fromkeys(("typescript", "vue", "svelte", "astro", "html"), "javascript"),
    "kotlin": "java",
    "cpp": "c",
}


def call_family(language: str) -> str:
    return _FAMILIES.get(language, language)
