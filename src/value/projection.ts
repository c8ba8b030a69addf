/**
 * The parts of a JSON text to build. A scalar is always built, and a container holds only the members that are named
 * here, so one with neither `fields` nor `others` comes out empty.
 */
export interface Projection {
  readonly fields: ReadonlyMap<string, Projection>;
  /** The keys of `fields` by their length, so that most keys in a text are passed over without being cut out. */
  readonly keysByLength: readonly (readonly string[] | undefined)[];
  /** For the elements of an array, and for the members of an object that `fields` does not name. */
  readonly others: Projection | undefined;
}

export function projection(fields: ReadonlyMap<string, Projection>, others?: Projection): Projection {
  const keysByLength: string[][] = [];
  for (const key of fields.keys()) {
    keysByLength[key.length] ??= [];
    keysByLength[key.length].push(key);
  }
  return { fields, keysByLength, others };
}

function everything(): Projection {
  const whole: { -readonly [Key in keyof Projection]: Projection[Key] } = projection(new Map());
  whole.others = whole;
  return whole;
}

export const KIND_ONLY: Projection = /* @__PURE__ */ projection(/* @__PURE__ */ new Map());
export const WHOLE: Projection = /* @__PURE__ */ everything();
