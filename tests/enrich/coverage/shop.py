"""A small project in four languages, and what real tools recorded of its tests when it lay in /ci/shop."""

from pathlib import Path

RECORDED = Path(__file__).with_name("recorded")
CART, PRICE_TS, PRICE_GO = "src/shop/cart.py", "web/src/price.ts", "service/price/price.go"
PRICE_JAVA, TEST_CART = "java/src/main/java/org/example/shop/Price.java", "tests/test_cart.py"

FILES = {
    "src/shop/__init__.py": '"""A shop."""\n',
    "service/go.mod": "module example.com/shop/v2\n\ngo 1.21\n",
    **{
        path: (RECORDED / f"{Path(path).name}.txt").read_text(encoding="utf-8")
        for path in (CART, PRICE_TS, PRICE_GO, PRICE_JAVA, TEST_CART)
    },
}


def recorded(name):
    return (RECORDED / name).read_text(encoding="utf-8")


def lcov(files):
    """Write a tracefile, given each file's hits by line."""
    records = (
        f"SF:{path}\n" + "".join(f"DA:{n},{hits}\n" for n, hits in lines.items()) for path, lines in files.items()
    )
    return "".join(f"{record}end_of_record\n" for record in records)


def ranges(answer):
    return [(each["startLine"], each["endLine"]) for each in answer["uncovered"]]
