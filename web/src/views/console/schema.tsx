/** Renders the fields of a JSON Schema as a readable list. */
import { CoreText } from "../../components/notice";

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

function resolve(schema: Schema, top: Schema): Schema {
  return top.$defs?.[schema.$ref?.split("/").at(-1) ?? ""] ?? schema;
}

function describeType(given: Schema, top: Schema): string {
  const schema = resolve(given, top);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map((option) => describeType(option, top)).join(" | ");
  if (schema.items) return `[${describeType(schema.items, top)}]`;
  return schema.title ?? schema.type ?? "any";
}

export function Fields({ schema: top }: { schema: Schema }) {
  const { properties = {}, required = [] } = resolve(top, top);
  if (Object.keys(properties).length === 0) return <p class="list-foot">None.</p>;
  return (
    <ul class="rows">
      {Object.entries(properties).map(([name, field]) => {
        const description = field.description ?? field.anyOf?.find((option) => option.description)?.description;
        return (
          <li key={name} class="field">
            <code>
              <b>{name}</b> <span class="muted">{describeType(field, top)}</span>
              {field.default != null && ` = ${JSON.stringify(field.default)}`}
            </code>{" "}
            {required.includes(name) && <span class="tag">required</span>}
            {description && (
              <p class="hint">
                <CoreText text={description} />
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
