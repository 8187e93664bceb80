"""What a check writes."""

import json
import re
import tomllib
from functools import partial

from markdown_it import MarkdownIt

import coresample
from tests.helpers.code import function, lines
from tests.operations.shop import SHOP


def written(branch, *formats, flags=()):
    files = {name: branch.path.parent / f"out.{name}" for name in formats}
    branch.check(*(f"--output={name}={file}" for name, file in files.items()), *flags)
    return [file.read_text(encoding="utf-8") for file in files.values()]


def test_a_clean_change_gets_three_lines_on_what_its_author_did(branch_with):
    hot = "[[rules]]\nid = 'hotspot'\nmetrics = ['churn_30d', 'cognitive_max']\nmax = 1\n"
    stale = "[[waivers]]\nrule = 'nesting'\nnode = 'gone.py'\nreason = 'Old.'\n"
    before = {"long.py": lines(1001), "broken.py": "x = = 1\n", "fine.py": function("fine", 12)}
    branch = branch_with(before | {"coresample.toml": hot + stale})
    branch.commit(files={"long.py": lines(1002), "fine.py": function("fine", 3), "old.py": function("old", 32)})
    markdown, text, github, answer = written(branch, "markdown", "text", "github", "json")
    hints = "Worse, within the tolerance: old (Own complexity 30 → 32, limit 25). Better: fine (complexity 12 → 3)."
    edits = "3 files changed, with 2 functions. "  # Of 88 and then 74 lines, `fine` has 26 and then 8.
    edits += "Health rose from 0% to 10.8%, and the share of severe lines rose from 70.5% to 89.2%."
    plain = re.sub(r"\[`(.*?)`\]\(.*?\)", r"\1", markdown)
    assert plain.splitlines() == ["### ✅ coresample passed: no new errors", edits, hints]
    assert text.splitlines() == [edits, hints, "coresample passed: No new errors."]
    assert len(github.splitlines()) == 1
    review = json.loads(answer)["data"]
    assert ("hotspot", "worsened") in {(row["rule"], row["status"]) for row in review["findings"]["open"]}
    assert (len(review["staleWaivers"]), review["notAnalysed"][0]["code"]) == (1, "syntax_error")
    assert "what parses was kept: broken.py." in branch.check(base=None).stdout


def test_a_failing_summary_has_all_that_a_reviewer_needs(branch_with):
    branch = branch_with(SHOP)
    for number in range(5):
        files = {"shop/cart.py": SHOP["shop/cart.py"] + function("knot", number + 1), "notes.txt": str(number)}
        branch.commit(files=files | {"poetry.lock": str(number)})
    base = branch.git("rev-parse", "HEAD")
    cart = SHOP["shop/cart.py"].replace("Cart(prices).total()", "Cart(prices or []).total()") + function("knot", 26)
    head = branch.commit(files={"shop/cart.py": cart, "broken.py": "x = = 1\n", "old.py": function("old", 2)})
    [markdown] = written(branch, "markdown", flags=["--base", base])
    link = f"https://github.com/org/repo/blob/{head}/shop/cart.py"
    assert markdown.startswith("### ❌ coresample failed: 1 new error\n")
    for expected in (
        f"- New error: `knot` in [`shop/cart.py:20`]({link}#L20-L73). Own complexity 5 → 26, limit 25",
        "To pass, bring it to 25 or less.",
        "was in 6 of 6 recent commits of `shop/cart.py`",
        f"Run all test files: `coresample tests --base {base[:10]}`",
        "(complexity 30 → 2) no longer breaks `function-complexity`",
        "We could not parse all of it, so a part may not have been judged.",
    ):
        assert expected in markdown, markdown
    assert "poetry.lock" not in markdown


def test_a_summary_credits_one_mended_link_and_names_the_waiver_that_the_change_made_stale(branch_with):
    waiver = "[[waivers]]\nrule = 'function-complexity'\nnode = 'old.py'\nreason = 'A parser.'\n"
    branch = branch_with({"coresample.toml": waiver, "a.md": "[b](b.md) [c](c.md)\n"})
    branch.commit(files={"old.py": function("old", 2), "a.md": "[c](c.md)\n"})
    [text] = written(branch, "text")
    assert "  The waiver of function-complexity on old.py covers no finding. Remove it" in text
    assert "Better\n  a.md (resolved: The link to b.md leads to no file)\n  old (complexity 30 → 2)\n" in text
    assert "caller" not in text


def test_uncommitted_work_gets_no_links(branch):
    branch.write({"fine.py": function("fine", 30)})
    assert "https://" not in written(branch, "markdown")[0]


def test_users_text_stays_text(branch):
    name = "a|b`c <img src=x> [x](y) *,%::\n::error::z @team.py"
    reason = "<script>alert(1)</script> ![i](http://x.test/i.png) http://x.test @team #12 **bold** `tick`"
    waiver = f"[[waivers]]\nrule = 'nesting'\nnode = '<b>|x'\nreason = '{reason}'\n"
    branch.commit(files={name: function("f", 30), "coresample.toml": waiver})
    markdown, github, text = written(branch, "markdown", "github", "text")
    page = MarkdownIt("commonmark").enable("table").render(markdown)
    assert set(re.findall(r"<(\w+)", page)) <= {
        "h3",
        "p",
        "strong",
        "ul",
        "li",
        "code",
        "a",
        "details",
        "summary",
        "pre",
    }
    [waivers] = re.findall(r"(?s)```toml\n(.*?)```", markdown)
    assert tomllib.loads(waivers)["waivers"][0]["node"].endswith("z @team.py#f")
    markdown = markdown.replace(waivers, "")
    assert {url.split("/blob/")[0] for url in re.findall(r'href="(.*?)"', page)} == {"https://github.com/org/repo"}
    assert "<code>a|b`c &lt;img src=x&gt; [x](y) *,%:: ::error::z @team.py:1</code>" in page
    assert not re.search(r"[@#]\w|http://", re.sub(r"`.*`|\(https://github.*?\)", "", markdown.replace("\\`", "")))
    assert github.splitlines()[0].startswith(
        "::error file=a|b`c <img src=x> [x](y) *%2C%25%3A%3A%0A%3A%3Aerror%3A%3Az @team.py,line=1,"
    )
    assert len(github.splitlines()) == 2
    assert not any(line.strip().startswith("::") for line in text.splitlines())


def test_a_change_of_2000_files_fits_and_counts_what_it_left_out(branch):
    folder = "/".join(["a-rather-long-folder-name" * 8] * 4)
    branch.commit(files={f"{folder}/m{n}.py": function("f", 26, tag=n) for n in range(2000)})
    markdown, github, sarif = written(branch, "markdown", "github", "sarif")
    assert len(markdown.encode()) <= 60_000 and "2,000 new errors" in markdown
    shown = markdown.count("- New error: ")
    assert shown >= 10 and f"… and {2000 - shown:,} more\n" in markdown
    assert (github.count("::error "), "1,990 more findings not annotated" in github) == (10, True)
    assert len(json.loads(sarif)["runs"][0]["results"]) == 2001


def test_sarif_and_gitlab_hold_all_open_findings_under_fingerprints_that_stay(branch):
    def reports():
        sarif, gitlab = map(json.loads, written(branch, "sarif", "gitlab"))
        return sarif["runs"][0]["results"], gitlab

    branch.commit(files={"a b/é.py": function("f", 40)})
    results, items = reports()
    assert [
        (row["baselineState"], row["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) for row in results
    ] == [
        ("new", "a%20b/%C3%A9.py"),
        ("unchanged", "old.py"),
    ]
    assert items[0] | {"fingerprint": ""} == {
        "description": "f: Own complexity 40, limit 25",
        "check_name": "function-complexity",
        "fingerprint": "",
        "severity": "major",
        "location": {"path": "a b/é.py", "lines": {"begin": 1}},
    }
    branch.commit(files={"a b/é.py": lines(7) + function("f", 41)})
    later_results, later_items = reports()
    assert later_items[0]["location"]["lines"] == {"begin": 8}
    assert [row["partialFingerprints"] for row in later_results] == [row["partialFingerprints"] for row in results]
    assert [item["fingerprint"] for item in later_items] == [item["fingerprint"] for item in items]
    assert items[0]["fingerprint"] != items[1]["fingerprint"]


def test_the_report_of_a_check_gives_the_same_review_and_verifies(branch):
    branch.commit(files={"fine.py": function("fine", 40), "coresample.toml": "exclude = ['fine.py']\n"})
    report = branch.path.parent / "report.html"
    flags = ["--rules-from", "base", "--fail-on", "any", "--require-complete"]
    status, review = branch.review(*flags, "--output", f"html={report}")
    ask = partial(coresample.open(report).query, "review.get")
    assert (status, review["message"], ask()["data"], ask(baseline="base")["data"]) == (1, "2 errors.", review, review)
    assert review["gate"] == {"failOn": "any", "requireComplete": True, "rulesFrom": "base"}
    assert "<h2>Failed. 2 errors.</h2>" in report.read_text(encoding="utf-8")
    assert (ask(fail_on="new")["data"]["message"], ask(baseline=None)["data"]["change"]) == ("1 new error.", None)
    assert coresample.verify(report, branch.path)["verdict"] == "matched"
