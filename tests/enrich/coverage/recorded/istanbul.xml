<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "http://cobertura.sourceforge.net/xml/coverage-04.dtd">
<coverage lines-valid="6" lines-covered="3" line-rate="0.5" branches-valid="5" branches-covered="3" branch-rate="0.6" timestamp="1798680798603" complexity="0" version="0.1">
  <sources>
    <source>/ci/shop/web</source>
  </sources>
  <packages>
    <package name="main" line-rate="0.5" branch-rate="0.6">
      <classes>
        <class name="price.ts" filename="src/price.ts" line-rate="0.5" branch-rate="0.6">
          <methods>
            <method name="format" hits="1" signature="()V">
              <lines>
                <line number="6" hits="1"/>
              </lines>
            </method>
            <method name="discount" hits="0" signature="()V">
              <lines>
                <line number="15" hits="0"/>
              </lines>
            </method>
          </methods>
          <lines>
            <line number="7" hits="1" branch="true" condition-coverage="50% (1/2)"/>
            <line number="8" hits="0" branch="false"/>
            <line number="11" hits="1" branch="false"/>
            <line number="12" hits="1" branch="true" condition-coverage="50% (1/2)"/>
            <line number="16" hits="0" branch="false"/>
            <line number="17" hits="0" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
