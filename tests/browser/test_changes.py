"""Tests the Changes view. The expected figures follow from `make_sample_with_branch`, and the diffs from git."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, open_tab, reopen
from tests.helpers.repository import Repository
from tests.publish.report.branch import MANY, make_sample_with_branch
from tests.publish.report.sample import MARKUP, SCRIPT_END


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return Repository(make_sample_with_branch(tmp_path_factory.mktemp("branch") / "shop"), init=False)


@pytest.fixture(scope="module")
def report(repository):
    return coresample.export(repository.path, repository.path.parent / "shop.html", base="release", trend=2)


@pytest.fixture
def changes(app):
    go_to(app, "#/changes?tab=impact&functions=100")
    expect(app.locator(".edit")).to_have_count(6 + MANY)
    return app


@pytest.fixture
def diff(app):
    go_to(app, "#/changes")
    expect(app.locator(".diff")).to_have_count(5)
    return app


def function(page, name):
    return page.locator(".edit").filter(has=page.get_by_text(name, exact=True))


def file(page, path):
    return page.locator(f'.file-diff[data-file="{path}"]')


def edits(section):
    return section.locator("[data-edit]").evaluate_all(
        """(lines) => lines.map(
            (line) => line.querySelector(".line-sign").textContent.replace("−", "-") + line.lastChild.textContent)"""
    )


def test_it_opens_first_and_needs_no_engine(page, report, tmp_path):
    policy = b"""<head><meta http-equiv="Content-Security-Policy" content="worker-src 'none'">"""
    (tmp_path / "blocked.html").write_bytes(report.read_bytes().replace(b"<head>", policy, 1))
    page.goto((tmp_path / "blocked.html").as_uri())

    expect(page).to_have_url(re.compile("#/changes$"))
    expect(page.locator(".outcome h2")).to_have_text("Failed. 1 new error.")
    expect(page.locator(".file-diff")).to_have_count(5)
    expect(page.get_by_role("alert")).to_have_text([re.compile("needs workers")])


def test_the_summary_says_it_in_words(changes):
    expect(changes.locator(".outcome li")).to_have_text(
        [
            re.compile(r"^refund: Own complexity 28, limit 25\. To pass, bring it to 25 or less\."),
            f"It changes 5 files: 6 functions, and {MANY} in tests.",
            "1 finding is new and 1 is resolved.",
            "It simplifies levy from 30 to 5.",
        ]
    )
    expect(changes.locator(".outcome .hint")).to_contain_text("--fail-on regressed")
    expect(card(changes, "New and worse findings").locator(".finding code")).to_have_text(["refund"])
    expect(card(changes, "Resolved and better findings").locator(".finding code")).to_have_text(["levy"])


@pytest.mark.parametrize(
    ("name", "complexity", "tags"),
    [
        ("refund", "28", ["new"]),
        ("quote", "20 → 21", []),
        ("levy", "30 → 5", []),
        ("label", "1", ["docstring only"]),
        ("legacy", "was 0", ["removed"]),
    ],
)
def test_a_function_shows_its_complexity_before_and_after(changes, name, complexity, tags):
    expect(function(changes, name).locator(".number")).to_have_text(complexity)
    expect(function(changes, name).locator(".tag")).to_have_text(tags)


@pytest.mark.parametrize("layout", ["Unified", "Side by side"])
def test_the_diff_has_every_edit_that_git_finds(diff, repository, layout):
    diff.get_by_role("link", name=layout).click()
    reopen(diff)
    expect(diff.locator(".diff.split")).to_have_count(0 if layout == "Unified" else 3)
    expect(diff.locator(".diff")).to_have_count(5)

    for path in repository.git("diff", "--name-only", "release", "HEAD").splitlines():
        patch = repository.git("diff", "release", "HEAD", "--", path).partition("\n@@")[2].splitlines()
        for sign in "+-":
            shown = [line for line in edits(file(diff, path)) if line[0] == sign]
            assert shown == [line for line in patch if line[0] == sign]
    expect(file(diff, "shop/pricing.py").locator("mark")).to_have_text(["30", "33"])


def test_findings_and_complexity_stand_at_their_lines(diff):
    expect(diff.locator(".file-diff").first.locator(".line-note:has(+ [data-new='1'])")).to_contain_text(
        "refund Own complexity 28, limit 25"
    )
    expect(file(diff, "shop/pricing.py").locator(".line-note")).to_have_text("quotecomplexity rose from 20 to 21")


def test_back_returns_to_the_line_whose_note_was_followed(diff):
    file(diff, "shop/pricing.py").get_by_role("link", name="quote").click()
    expect(diff.get_by_role("heading", level=1)).to_have_text("quote")

    diff.go_back()

    expect(file(diff, "shop/pricing.py").locator(".line-note + [data-chosen]")).to_be_in_viewport()


def test_unchanged_lines_can_be_shown_and_a_file_can_be_folded(diff):
    section = file(diff, "shop/pricing.py")
    section.scroll_into_view_if_needed()
    for _ in range(section.locator(".diff-gap").count()):
        section.get_by_role("button", name="unchanged line").first.click()

    # The diff shows the 45 current lines and the one that was replaced.
    expect(section.locator(".line")).to_have_count(46)
    section.get_by_role("button", name="pricing.py").click()
    reopen(diff)
    expect(diff.locator(".diff")).to_have_count(4)
    expect(section.locator(".line")).to_have_count(0)


def test_j_and_k_move_between_files(diff):
    paths = diff.locator(".file-diff").evaluate_all("(all) => all.map((section) => section.dataset.file)")
    for key, index in zip("jjjjjjkk", [0, 1, 2, 3, 4, 4, 3, 2], strict=True):
        diff.keyboard.press(key)
        expect(file(diff, paths[index]).locator("h3 button")).to_be_focused()
        expect(diff.locator(".file-list [aria-current]")).to_have_attribute("title", paths[index])


def test_a_removed_function_leads_to_its_deleted_lines(changes):
    function(changes, "legacy").click()

    expect(changes.locator(".diff [data-chosen]")).to_contain_text("−def legacy():")
    expect(changes.locator(".diff [data-chosen]")).to_be_in_viewport()


def test_source_and_reasons_stay_text(diff):
    expect(file(diff, "shop/text.py")).to_contain_text(f"{MARKUP} {SCRIPT_END}")
    expect(card(diff, "Rules and waivers")).to_contain_text(f"covers no finding. Its reason: {MARKUP}")
    expect(diff.locator("main img")).to_have_count(0)


def test_callers_tests_and_calls_with_an_unknown_target(changes):
    callers = card(changes, "Callers to check again")

    expect(callers.locator(".node-link")).to_have_text(["migrate", "ring", "close"])
    expect(callers.locator(".call", has_text="migrate")).to_contain_text("legacy, which no longer exists")
    expect(card(changes, "Tests to run").locator(".path")).to_contain_text(["test_"])
    expect(card(changes, "Calls with an unknown target").locator(".node-link")).to_have_text(["migrate", "guess"])


def test_history_names_the_hotspot_and_the_file_left_out(changes):
    expect(card(changes, "Hotspots touched")).to_contain_text("shop/pricing.py")
    expect(card(changes, "Usually changed too").locator(".item")).to_have_text(
        re.compile(r"^prices\.md.*In 5 of the 5 commits to shop/pricing\.py")
    )


def test_a_long_list_says_how_long_and_grows_past_what_is_embedded(app):
    go_to(app, "#/changes?tab=impact")
    expect(card(app, "Functions")).to_contain_text(f"15 of {6 + MANY}")

    card(app, "Functions").get_by_role("link", name="Show all").click()

    expect(app.locator(".edit")).to_have_count(6 + MANY)


def test_a_diff_that_is_not_in_the_report_is_owned_up_to(diff):
    choose(diff, "Baseline", index=2)

    expect(diff.locator(".whole-diff .notice")).to_contain_text("does not hold the diff of these two snapshots")
    expect(file(diff, "shop/pricing.py")).to_contain_text("Its lines are not available")
    expect(diff.locator(".line")).to_have_count(0)


def test_empty_lists_say_why(app):
    go_to(app, "#/changes?baseline=head&tab=impact")
    expect(app.locator(".outcome li").first).to_have_text("No file changed.")
    expect(card(app, "Functions")).to_contain_text("hold the same files")
    expect(card(app, "Hotspots touched")).to_contain_text("No changed file was among the top hotspots")

    choose(app, "Baseline", label="None")

    expect(app.locator("main")).to_contain_text("Choose a baseline above")


def test_findings_counts_the_waived(app):
    open_tab(app, "Findings")

    expect(app.locator("main")).to_contain_text("Not listed: 1 finding waived")


def test_a_removed_function_is_shown_with_the_caller_that_still_needs_it(app):
    go_to(app, "#/changes")
    row = card(app, "What changed for callers").locator(".api-change").first

    expect(row.locator(".api-impact")).to_have_text("breaking")
    expect(row.locator("del")).to_have_text("def legacy()")
    expect(row.locator(".api-callers .node-link")).to_have_text(["migrate"])
    row.locator(".api-name").click()
    expect(app.locator(".line", has_text="def legacy():")).to_be_visible()
