"""Unused Ruby and Java, in applications whose rows were worked out by hand. A name with `dead` in it is unused."""


def _ruby(header, *methods, body=""):
    return f"{header}\n  {body}\n" + "".join(f"  def {each}\n  end\n" for each in methods) + "end\n"


_RAILS = {
    "config/application.rb": "module Shop\n  class Application < Rails::Application\n  end\nend\n",
    "config/routes.rb": 'resources :orders\nget "receipt", to: "orders#receipt"\nget "gift-card"\n',
    "config/initializers/liquid.rb": "Liquid::Template.register_filter(Filters)\non_load do\n  include Patch\nend\n",
    "lib/patch.rb": _ruby("module Patch", "overrides"),
    "config/schedule.yml": "nightly:\n  class: Sweeper\n",
    "app/controllers/orders_controller.rb": _ruby(
        "class OrdersController < ActionController::Base",
        *("index", "receipt", "gift_card", "load_order", "dead_action"),
        body="before_action :load_order # dead_action",
    ),
    "app/controllers/gifts_controller.rb": _ruby(
        "class GiftsController < ActionController::Base", "gift_params", body="load_and_authorize_resource"
    ),
    "app/controllers/sessions_controller.rb": _ruby("class SessionsController < Devise::SessionsController", "hook"),
    "app/models/order.rb": _ruby(
        "class Order < ActiveRecord::Base",
        *("to_param", "note=(text)", "paid?", "ship_by_air", "only_tested", "total\n    super", "==(other)"),
        *("self.dead_finder\n    DeadService.new", 'ship(way)\n    send("ship_by_#{way}")'),
        body="include Taxed\n  has_many :price_entries",
    ),
    "app/models/gift_order.rb": _ruby("class GiftOrder < Order", "dead_wrap!"),
    "app/models/price_entry.rb": _ruby("class PriceEntry", "call"),
    "app/models/concerns/taxed.rb": _ruby("module Taxed", "dead_tax"),
    "app/helpers/orders_helper.rb": _ruby("module OrdersHelper", "badge", "dead_badge"),
    "app/views/orders/index.html.haml": '= badge if @order.paid?\n= @order.ship(Steps, "#{kind}Export".constantize)\n',
    "app/policies/order_policy.rb": _ruby("class OrderPolicy", "refund?"),
    "app/services/dead_service.rb": _ruby("class DeadService", "call"),
    "app/services/csv_export.rb": _ruby("class CSVExport", "call"),
    "app/services/steps.rb": _ruby("class Steps", "call(step)\n    public_send(step)", "pack"),
    "app/services/sweeper.rb": _ruby("class Sweeper", "perform"),
    "lib/filters.rb": _ruby("module Filters", "shout"),
    "lib/patches.rb": _ruby("class String", "squish"),
    "gems/tool/tool.gemspec": "",
    "gems/tool/lib/tool.rb": _ruby("class Tool", "public_api"),
    "spec/order_spec.rb": "Order.new.only_tested\n",
}

_JAVA = {
    "App": "@SpringBootApplication public class App { public static void main(String[] a) { new Order(); } }",
    "Orders": """@RestController public class Orders {
        @GetMapping("/") public void list() { Texts.trim(); Rule rule = () -> {}; new Base(); use(Reflected.class); }
        // deadPublic
        @Deprecated
        public void deadPublic() { new DeadHelper(); }
        private void deadPrivate(int one) {}
        private void deadPrivate(String other) {}
        public void inTemplate() {}
        public void fromKotlin() {}
        void onlyTested() {}
    }""",
    "Order": "public class Order {\n private void setTotal(int to) {}\n private void readObject(Object in) {}\n}",
    "Texts": "public class Texts {\n static void trim() {}\n public static void deadStatic() {}\n}",
    "Rule": "interface Rule {\n void check();\n}",
    "Base": "class Base {\n public void run() {}\n}",
    "Task": "class Task extends Base implements Runnable {}",
    "Reflected": "class Reflected {\n public void anything() {}\n}",
    "OrderStore": "interface OrderStore extends JpaRepository<Order, Long> {\n void deadA();\n void deadB();\n}",
    "Scripts": "import javax.script.Bindings;\n@Service class Scripts { Object bound = new Scripted(); }",
    "Scripted": "public class Scripted {\n public void forScripts() {}\n}",
    "OrderExample": "class OrderExample {\n /** @mbg.generated */\n void andIdIsNull() {}\n}",
    "Provider": "public class Provider {\n public void provide() {}\n}",
    "OrderRow": "public class OrderRow {}",
    "DeadHelper": "@Data public class DeadHelper {}",
}
_SPRING = {
    **{f"src/main/java/shop/{name}.java": f"package shop;\n{code}\n" for name, code in _JAVA.items()},
    "src/it/java/shop/Page.java": "package shop;\nclass Page {}\n",
    "pom.xml": "<project></project>\n",
    "src/main/resources/META-INF/services/shop.Service": "shop.Provider\n",
    "src/main/resources/templates/list.html": '<p th:text="${@orders.inTemplate()}"></p>\n',
    "src/main/resources/orders.xml": '<mapper namespace="orders"><select resultType="orderRow"/></mapper>\n',
    "src/main/kotlin/Use.kt": "fun use(orders: Orders) = orders.fromKotlin()\n",
    "src/test/java/shop/OrdersTest.java": "package shop;\nclass OrdersTest { @Test void it() { o.onlyTested(); } }\n",
}
_PRIVATE = {"Orders.deadPrivate(int)", "Orders.deadPrivate(String)"}


def _names(answer):
    return {row["name"].rpartition("/")[2] for row in answer["rows"]}


def test_a_rails_application_lists_what_no_word_or_convention_uses(repo):
    repo.commit(files={path: "\ufeff" + text.replace("\n", "\r\n") for path, text in _RAILS.items()})
    answers = repo.export()
    assert _names(answers("unused.list")) == {
        *("OrdersController.dead_action", "Order.dead_finder", "GiftOrder.dead_wrap!", "Taxed.dead_tax"),
        *("OrdersHelper.dead_badge", "dead_service.rb"),
    }
    assert _names(answers("unused.list", only_tests=True)) == {"Order.only_tested"}


def test_ruby_outside_a_rails_application_is_not_judged(repo):
    repo.commit(files={"lib/tool.rb": _ruby("class Tool", "public_api")})
    answer = repo.export()("unused.list")
    assert (answer["rows"], answer["measured"]) == ([], False)


def test_a_spring_application_lists_public_code_too(repo):
    repo.commit(files=_SPRING)
    answers = repo.export()
    assert _names(answers("unused.list")) == {
        *_PRIVATE,
        *("Orders.deadPublic", "Texts.deadStatic", "OrderStore.deadA", "OrderStore.deadB", "DeadHelper.java"),
    }
    assert _names(answers("unused.list", only_tests=True)) == {"Orders.onlyTested"}


def test_published_java_keeps_its_public_names(repo):
    repo.commit(files={**_SPRING, "pom.xml": "<project><distributionManagement/></project>\n"})
    assert _names(repo.export()("unused.list")) == _PRIVATE
