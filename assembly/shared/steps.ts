// The tariff: what each piece of work costs against `limits.steps`. Both engines charge by it, and so do the checkers.
// A part of a program that is not named here costs one step.

/** How deep sub-templates may call each other. */
export const CALL_DEPTH: i32 = 100;

// Evaluating

/** One turn of a loop, on top of its body. */
export const TURN_STEPS: i32 = 2;
/**
 * The size of the data does not bound a range over a number, so its turns cost more: about eight million are allowed.
 */
export const RANGE_TURN_STEPS: i32 = 6;
/** Building a value costs more than reading one, so that the step limit bounds memory as well as time. */
export const CONTAINER_STEPS: i32 = 8;
export const MEMBER_BUILD_STEPS: i32 = 2;
/** A sum, a product, or another operation that makes a short number. */
export const NUMBER_STEPS: i32 = 3;
/** Dividing or rounding. */
export const DIVISION_STEPS: i32 = 16;

/** Copying, comparing, searching or printing text. */
export function textSteps(length: i32): i32 {
  return length >> 4;
}

/** Reading, adding, comparing, rounding or printing a long number, zeros for alignment included. */
export function digitSteps(digits: i32): i32 {
  return digits >> 1;
}

/** Multiplying or dividing, on top of `digitSteps`. Operands are within the number limit, so this cannot overflow. */
export function productSteps(leftDigits: i32, rightDigits: i32): i32 {
  return (leftDigits * rightDigits) >> 9;
}

/** Visiting one member of a container, or one node of a schema: to compare, copy, conform, sort or print it. */
export const MEMBER_STEPS: i32 = 2;

/** The verdict of a schema on a value is remembered once it has cost this much. */
export const COSTLY_STEPS: i32 = 256;

/** Listing the keys of an object, on top of `MEMBER_STEPS`. In a wide one, each key misses the processor's cache. */
export function keySteps(count: i32): i32 {
  return count * (count < 4096 ? 1 : count < 131072 ? 6 : 16);
}

/** Sorting one key among so many, on top of `keySteps`: it may be compared in full in each round of merging. */
export function sortSteps(keyLength: i32, count: i32): i32 {
  return ((32 - Math.clz32(count >> 1)) as i32) * textSteps(keyLength);
}

/** Going over text one character at a time: to trim it, change its case outside ASCII, or read a number from it. */
export function scanSteps(length: i32): i32 {
  return length >> 2;
}

/** Each string that `split` or `keys` puts in a list. */
export const PART_STEPS: i32 = 8;
/** Each `%…` of a `printf`, on top of the text that it writes. */
export const DIRECTIVE_STEPS: i32 = 8;
/** The most spaces or zeros that one width, precision or indent may ask for, whatever the limit on output is. */
export const MAX_PADDING: i32 = 0x10000000;
/** Each occurrence that `replace` replaces, on top of the text that it copies. */
export const REPLACEMENT_STEPS: i32 = 4;
/** Compiling a pattern: for each of its characters, and for each instruction that it becomes. */
export const PATTERN_STEPS: i32 = 64;
/** Handing a string from the core to JavaScript. */
export const HOST_TEXT_STEPS: i32 = 16;

// Evaluating on one engine only

/** A call from the core into JavaScript. */
export const HOST_CALL_STEPS: i32 = 4;
/** Copying a container into a result takes far more memory than its two brackets take output. */
export const COPIED_CONTAINER_STEPS: i32 = 6;
/** A `Map` takes several times the memory and time of the object that a turn's steps allow for. */
export const CEL_MAP_STEPS: i32 = 8;
/** Parsing, printing or splitting a time, which goes through `Date`. */
export const TIME_STEPS: i32 = 32;
/** Finding the offset of a named time zone, and loading the zone the first time. */
export const ZONE_STEPS: i32 = 128;
export const ZONE_LOAD_STEPS: i32 = 4096;
/** Turning a string into bytes, or back. A decoder refuses by throwing, which is slow. */
export const CODEC_STEPS: i32 = 32;
export const REFUSED_BYTES_STEPS: i32 = 512;
/** Every two characters of a duration may be an amount of their own. */
export const DURATION_AMOUNT_STEPS: i32 = 4;

// Reading schemas, and working with types

/** Resolving the URL of a `$ref` or an `$id`. */
export const URL_STEPS: i32 = 64;
/** Looking through one node of a schema for an `$id` or an `$anchor`. */
export const SCHEMA_INDEX_STEPS: i32 = 16;
/** One keyword of a schema that is compared with those read before. */
export const KEYWORD_STEPS: i32 = 8 * MEMBER_STEPS;
/** A few characters of a schema's pattern can compile to thousands of instructions, and each is an object. */
export const SCHEMA_PATTERN_STEPS: i32 = 16;
/** Each key that a schema lists is kept in a set, and written out for the core. */
export const SCHEMA_KEY_STEPS: i32 = 32;
/** Each member of a default. */
export const DEFAULT_MEMBER_STEPS: i32 = 32;
/** Taking from a schema the part that a read needs. */
export const EXCERPT_STEPS: i32 = 32 * MEMBER_STEPS;
/** Writing a type as a schema builds an object for each member, so the step limit must bound memory here as well. */
export const PRINT_TYPE_STEPS: i32 = 8 * MEMBER_STEPS;
/** Fitting one type to another. */
export const FIT_STEPS: i32 = 4 * MEMBER_STEPS;

// Compiling and checking slots

/** Compiling one character, which bounds all the slots of a shape together. */
export const CHARACTER_STEPS: i32 = 16;
/** Each member of a large union, or step of a long path, that the checker of expressions copies. */
export const TYPE_COPY_STEPS: i32 = 4;
/** Each of the types that CEL's checker merges into one. */
export const TYPE_MERGE_STEPS: i32 = 32;
/** A sub-template may be checked many times, so each piece is paid for, on top of a step for each of its characters. */
export const TEMPLATE_PIECE_STEPS: i32 = 16;
/** Comparing a name with a misspelt one is far more work than a lookup. */
export const SUGGESTION_STEPS: i32 = 20;
/** Each value of an enum that a suggestion is chosen from. */
export const ENUM_SUGGESTION_STEPS: i32 = 64;

// Checking and running definitions

/** Each list, mapping or leaf of a shape that is checked. */
export const SHAPE_PART_STEPS: i32 = 6;
/** Each task, for a slot that reads all the outputs. */
export const WHOLE_READ_STEPS: i32 = 4;
/** Each fact that is shown in a slot's context. */
export const FACT_STEPS: i32 = 30;
/** Comparing two branches of a union, for the keys that one would drop. */
export const BRANCH_PAIR_STEPS: i32 = 8 * MEMBER_STEPS;
/** A field of a Loop's scope stays in memory, and listing every context makes one for each pair of nodes. */
export const LOOP_FIELD_STEPS: i32 = 250;
/** Visiting a task, beside the work of its slots. */
export const TASK_STEPS: i32 = 100;
/** Each output that is copied into the context of a slot. */
export const COPIED_KEY_STEPS: i32 = 4;
/** Each read of `process.env` is a call into the host. */
export const ENV_VARIABLE_STEPS: i32 = 30;
/** Starting a scenario's run and keeping its actions, beside the work of its slots. */
export const SCENARIO_RUN_STEPS: i32 = 500;
/** Making a lane, or the context of one filter, beside the work of its slots. */
export const LANE_STEPS: i32 = 10;
/** Making one character of a secret findable. */
export const SECRET_STEPS: i32 = 32;
/** Searching a text for secrets takes about as long as copying it this many times. */
export const SEARCH_PASSES: i32 = 8;
/** Each secret that is found, and each escape that is read through on the way. */
export const SECRET_MATCH_STEPS: i32 = 32;
export const ESCAPE_STEPS: i32 = 16;
