import { nodeAt } from "../../../document/convert.ts";
import type { CheckOptions } from "../../../languages/expr/check.ts";
import { typeScope } from "../../../languages/expr/scope.ts";
import type { ExprSlot } from "../../../languages/expr/tree.ts";
import { pathsRead } from "../../../languages/expr/walk.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import type { Path } from "../../../source/path.ts";
import { summary } from "../../../types/summary.ts";
import { schemaOfType, schemasOfTypes } from "../../../types/to-schema.ts";
import { declaredType, type Type, unionOf } from "../../../types/type.ts";
import type { JsonObject } from "../../../value/value.ts";
import { type AddressIndex, type AddressMatch, parseAddress } from "../../address.ts";
import type { AddressSummary, DialectOptions, Question } from "../../definition.ts";
import { sortedByAddress, typeBelow, withDefs } from "../../type-queries.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import type { Moment } from "../model.ts";
import { type ContextEntry, viewsAt } from "./addresses.ts";
import { contextOf, SUMMARY_DEPTH, summarizeContext } from "./contexts.ts";
import { parseQuestion, typeOfQuestion } from "./expression.ts";
import { answersOtherQuestion } from "./messages.ts";

/** One type, or for the context of the process output one for each ending. */
type Arms = readonly { readonly type: Type; readonly ending?: string }[];

const OTHER = { type: "context", context: "type" } as const;

/** The addresses that answer each question. They are the same for every query. */
export interface QueryIndexes {
  readonly types: AddressIndex<Type>;
  readonly contexts: AddressIndex<ContextEntry>;
}

/** Answers one question about what is at an address, or what may be read there. */
export class ProcessQuery {
  readonly #types: AddressIndex<Type>;
  readonly #contexts: AddressIndex<ContextEntry>;

  constructor(
    readonly analysis: ProcessAnalysis,
    { types, contexts }: QueryIndexes,
    readonly options: DialectOptions,
  ) {
    this.#types = types;
    this.#contexts = contexts;
  }

  schemaAt(question: Question, address: string, expression?: string): JsonObject {
    const path = parseAddress(address);
    const { budget } = this.analysis;
    if (expression !== undefined) {
      const tree = parseQuestion(expression, this.options);
      return schemaOfType(typeOfQuestion(tree, this.#scopesFor(question, path, tree)), budget);
    }
    const arms = this.#answer(question, path);
    if (arms.every(({ ending }) => ending === undefined)) return schemaOfType(unite(arms), budget);
    const { schemas, defs } = this.#print([arms]);
    return withDefs(schemas[0], defs);
  }

  summaries(question: Question): AddressSummary[] {
    const { budget } = this.analysis;
    const describe = (type: Type): string => (question === "type" ? summary(type) : summarizeContext(type, budget));
    return this.#listed(question, SUMMARY_DEPTH).flatMap(([address, arms]) =>
      arms.map(({ type, ending }) => ({ address, summary: `${ending ? `at ${ending}: ` : ""}${describe(type)}` })),
    );
  }

  schemas(question: Question): JsonObject {
    const listed = this.#listed(question);
    const { schemas, defs } = this.#print(listed.map(([, arms]) => arms));
    return withDefs(Object.fromEntries(listed.map(([address], index) => [address, schemas[index]])), defs);
  }

  #listed(question: Question, depth?: number): [address: string, Arms][] {
    const listed =
      question === "type"
        ? Array.from(this.#types.listed, ([address, type]): [string, Arms] => [address, [{ type }]])
        : Array.from(this.#contexts.listed, ([address, { moment }]): [string, Arms] => [
            address,
            this.#armsAt(moment, depth),
          ]);
    return sortedByAddress(listed);
  }

  #print(answers: readonly Arms[]): { schemas: JsonObject[]; defs: JsonObject } {
    const { schemas, defs } = schemasOfTypes(
      answers.flat().map(({ type }) => type),
      this.analysis.budget,
    );
    let next = 0;
    const joined = answers.map((arms): JsonObject => {
      if (arms.length === 0) return { not: {} };
      if (arms[0].ending === undefined) return schemas[next++];
      return { anyOf: arms.map(({ ending }) => ({ description: `the ending at ${ending}`, ...schemas[next++] })) };
    });
    return { schemas: joined, defs };
  }

  #armsAt(moment: Moment, depth?: number): Arms {
    const { analysis } = this;
    return viewsAt(analysis, moment).map(({ view, ending }) => ({
      type: contextOf(view, analysis.budget, depth),
      ending,
    }));
  }

  #answer(question: Question, path: Path): Arms {
    const own = this.#try(question, path);
    if (!(own instanceof SlotwiseError)) return own;
    if (this.#try(OTHER[question], path) instanceof SlotwiseError) throw own;
    throw problemError("compile", answersOtherQuestion(own.diagnostics[0], OTHER[question]));
  }

  #try(question: Question, path: Path): Arms | SlotwiseError {
    try {
      return question === "type" ? [{ type: this.#typeAt(path) }] : this.#contextAt(path);
    } catch (error) {
      if (error instanceof SlotwiseError && error.code === "unknown_address") return error;
      throw error;
    }
  }

  #typeAt(path: Path): Type {
    const { entry, address, rest } = this.#types.require(path);
    return typeBelow(entry, address, rest);
  }

  #contextAt(path: Path): Arms {
    const found = this.#contexts.require(path);
    const arms = this.#armsAt(found.entry.moment);
    return isWrittenPath(found) ? arms : [{ type: typeBelow(unite(arms), found.address, found.rest) }];
  }

  /** The address's own context if it has one, and otherwise the properties of the object that it selects. */
  #scopesFor(question: Question, path: Path, tree: ExprSlot): Omit<CheckOptions, "setting">[] {
    const { budget } = this.analysis;
    const found = this.#contexts.find(path);
    const inSlot = found && isWrittenPath(found) ? found : undefined;
    const own = inSlot?.rest.length === 0 ? [] : this.#try(inSlot ? "type" : question, path);
    const selected = own instanceof SlotwiseError && !inSlot ? this.#try(OTHER[question], path) : own;
    const object = selected instanceof SlotwiseError ? undefined : unite(selected);
    // An address inside a shape can mean the object that it selects or the slot's context. The object is used if it
    // declares a root that the expression reads.
    if (inSlot && !(object && pathsRead(tree).some(([root]) => declaredType(object, root)))) {
      return viewsAt(this.analysis, inSlot.entry.moment).map(({ view: { scope, facts } }) => ({
        scope,
        facts,
        budget,
      }));
    }
    if (!object) throw own;
    return [{ scope: typeScope(object, budget), budget }];
  }
}

/** Whether an address stays within what the file has, instead of going on into a context. */
function isWrittenPath({ entry: { slot }, rest }: AddressMatch<ContextEntry>): boolean {
  return rest.length === 0 || (slot !== undefined && nodeAt(slot.field.node, rest) !== undefined);
}

function unite(arms: Arms): Type {
  return unionOf(arms.map(({ type }) => type));
}
