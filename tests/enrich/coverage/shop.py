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
