import type { Matcher } from "../../engines/matcher.ts";
import { ClosureMatcher } from "../../engines/ts/rules/matcher.ts";
import { CoreMatcher } from "../../engines/wasm/matcher.ts";
import { problemError } from "../../source/error.ts";
import { once } from "../../source/once.ts";
import { checkOptions } from "../../source/options.ts";
import type { Json } from "../../value/value.ts";
import { usesCore } from "../engine-choice.ts";
import { LineReader } from "../lines.ts";
import { evaluateLines, streamLines } from "../ndjson.ts";
import { checkedBytes, checkedText } from "../record.ts";
import type { Translator } from "../translator.ts";
import { type CompiledRule, sourceOfRule } from "./compile-rule.ts";
import { LineListener, type Planned, ResultListener, type RuleLinesOptions } from "./listeners.ts";
import { ID_NOT_TEXT, NOT_RULES } from "./messages.ts";
import { RuleExplainer } from "./rule-errors.ts";
import { RuleTable, type UnreadRule } from "./rule-table.ts";
import type { MatchLinesOptions, MatchOptions, MatchResult, RuleSet } from "./types.ts";

/** What the command needs beside the public methods. */
export interface RoutingRuleSet extends RuleSet {
  /** NDJSON with no copies. */
  lineReader(options: RuleLinesOptions): LineReader;
}

/** A plan with its form on each engine, which is made on first use. */
interface Running extends Planned {
  matcher(): Matcher<CompiledRule>;
}

const MATCH_OPTIONS = { first: "boolean" } as const;

/** @throws {SlotwiseError} with the faults of every bad rule. */
export function createRuleSet(translator: Translator, entries: Iterable<UnreadRule>): RoutingRuleSet {
  const { limits, root } = translator;
  const engine = usesCore(translator.engine) ? "wasm" : "ts";
  const table = new RuleTable(translator, entries);
  let latest: Running | undefined;

  function running(): Running {
    const { plan } = table;
    if (latest?.plan === plan) return latest;
    const closures = once(() => new ClosureMatcher(plan, limits, root));
    const matcher = engine === "wasm" ? once(() => new CoreMatcher(plan, limits, root)) : closures;
    latest = { plan, explainer: new RuleExplainer(translator), closures, matcher };
    return latest;
  }

  function matchJson(given: string | Uint8Array, options?: MatchOptions): MatchResult<string | Uint8Array> {
    checkOptions("matchJson", options, MATCH_OPTIONS);
    const json = typeof given === "string" ? checkedText(given, limits) : checkedBytes(given, limits);
    const [planned, first] = [running(), options?.first ?? false];
    const listener = new ResultListener<string | Uint8Array>(planned, first, { json });
    planned.matcher().matchJson(json, first, listener);
    return listener.result;
  }

  function match(value: unknown, options?: MatchOptions): MatchResult<Json> {
    checkOptions("match", options, MATCH_OPTIONS);
    const [planned, first] = [running(), options?.first ?? false];
    const listener = new ResultListener<Json>(planned, first, { value });
    planned.closures().matchValue(value, first, listener);
    return listener.result;
  }

  function lineReader(options: RuleLinesOptions): LineReader {
    // The set may be changed between two batches.
    return new LineReader((lines, firstLine) => {
      const planned = running();
      const run = planned
        .matcher()
        .lineRunner(options.first, (place, batch) => new LineListener(planned, options, place, batch));
      return run(lines, firstLine);
    }, limits);
  }

  function readerFor(method: string, options: MatchLinesOptions): LineReader {
    checkOptions(method, options, { ...MATCH_OPTIONS, onError: "function" });
    return lineReader({ first: options.first ?? false, failures: options.onError ? "event" : "line" });
  }

  const ruleSet: RoutingRuleSet = {
    matchJson: matchJson as RuleSet["matchJson"],
    match,
    matchLines: (bytes, options = {}) => evaluateLines(readerFor("matchLines", options), bytes, options),
    stream: (options = {}) => streamLines(readerFor("stream", options), options),
    set(id, rule) {
      table.set(checkedId(id), () => sourceOfRule(rule, translator));
      return ruleSet;
    },
    delete: (id) => table.delete(checkedId(id)),
    has: (id) => table.has(id),
    get size() {
      return table.size;
    },
    get warnings() {
      return table.warnings;
    },
    engine,
    lineReader,
  };
  return ruleSet;
}

/** A caller's object or iterable of rules. */
export function* entriesOfRules(rules: unknown, translator: Translator): Generator<UnreadRule> {
  const isObject = typeof rules === "object" && rules !== null && !(rules instanceof Promise);
  if (!isObject) throw problemError("compile", NOT_RULES);
  for (const pair of Symbol.iterator in rules ? (rules as Iterable<unknown>) : Object.entries(rules)) {
    if (!Array.isArray(pair) || pair.length !== 2) throw problemError("compile", NOT_RULES);
    yield [checkedId(pair[0]), () => sourceOfRule(pair[1], translator)];
  }
}

function checkedId(id: unknown): string {
  if (typeof id === "string") return id;
  throw problemError("compile", ID_NOT_TEXT);
}
