// A rule set's plan as it lies in the core. The host builds it with the functions here, a part at a time, in memory that
// outlasts a call. Lists are linked, so that a part can be added without moving another.

import { Cell } from "../base/cell.ts";
import { ProgramHead } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { Form, Relation } from "../shared/rule-sets.ts";

/** A part's results are those of the record whose number is in its `stamp`, so nothing is cleared between records. */
@unmanaged
export class Subject {
  stamp: u64;
  /**
   * Unset if the subject failed before it had a value. For `Form.Each`, a list of the values of the turns that
   * finished.
   */
  value: Cell;
  /** If it stopped, the subject in which that happened: itself, or a path that it reads. */
  stoppedBy: Subject;
  steps: i64;
  form: Form;
  program: ProgramHead;
  /** The address of the register that holds its value. */
  result: usize;
  /** While it runs, the subject that asked for it, and the steps that one had left. */
  outer: Subject;
  outerSteps: i64;
}

@unmanaged
export class IndexBranch {
  stamp: u64;
  subject: Subject;
  next: IndexBranch;
  /** The edges for which some value has the relation to some constant. */
  hits: IndexEdge;
  /** The `Answer` of its other edges, before any negation. */
  otherwise: i32;
  /** Tells one failure from another. */
  cause: usize;
  relation: Relation;
  isNegated: i32;
  edges: IndexEdge;
  /** The keys that are tried one by one. The others are in the hash table. */
  keys: Key;
  keyCount: i32;
  /** A bit for the length of each prefix or suffix, or for each `Kind` among the keys of an equality. */
  shapes: u64;
}

/** It also stands for the node that it leads to. */
@unmanaged
export class IndexEdge {
  /** Set when it is hit. */
  stamp: u64;
  branch: IndexBranch;
  next: IndexEdge;
  nextHit: IndexEdge;
  branches: IndexBranch;
  rules: Rule;
}

/** One constant of an edge. */
@unmanaged
export class Key {
  /** Set when it is found, so that a value that comes again does not go through all the edges that have it. */
  stamp: u64;
  next: Key;
  /** For `Relation.Contains`, two slots of the filter instead. */
  hash: u32;
  number: f64;
  edge: IndexEdge;
  branch: IndexBranch;
  kind: i32;
  /** Of the text, which follows the key. */
  length: i32;

  @inline get text(): usize {
    return changetype<usize>(this) + offsetof<Key>();
  }
}

/** `&&` or `||`. Its terms follow it: each is an edge, or a junction with the lowest bit of its address set. */
@unmanaged
export class Junction {
  isOr: i32;
  count: i32;

  @inline term(position: i32): usize {
    return load<usize>(changetype<usize>(this) + (usize(position) << 2), offsetof<Junction>());
  }
}

@unmanaged
export class Rule {
  next: Rule;
  /** The host's number for it. */
  number: i32;
  position: i32;
  isRemoved: i32;
  /** Nothing for a rule that needs the TS engine. */
  condition: Junction;
  output: Subject;
}

@unmanaged
export class RuleSet {
  ruleSteps: i64;
  /** Has the limits and the name of the record, and no code. */
  program: ProgramHead;
  root: IndexEdge;
  /** Bounds on how many of each a record can reach. */
  positions: i32;
  branchCount: i32;
}

/** Keeps sums of steps within an i64, whatever the limits are. */
export const MOST_STEPS: f64 = 1e15;

export const NO_SUBJECT = changetype<Subject>(0);
export const NO_BRANCH = changetype<IndexBranch>(0);
export const NO_EDGE = changetype<IndexEdge>(0);
export const NO_KEY = changetype<Key>(0);
export const NO_RULE = changetype<Rule>(0);
export const NO_RULES = changetype<RuleSet>(0);
export const NO_JUNCTION = changetype<Junction>(0);

/** All its fields are zero. */
export function newPart<Part>(extra: usize = 0): Part {
  const address = host.allocateLasting(offsetof<Part>() + extra);
  for (let at: usize = 0; at < offsetof<Part>(); at += 4) store<u32>(address + at, 0);
  return changetype<Part>(address);
}

export function newRuleSet(program: ProgramHead, ruleSteps: f64): RuleSet {
  const rules = newPart<RuleSet>();
  rules.program = program;
  rules.ruleSteps = i64(min(min(ruleSteps, program.steps), MOST_STEPS));
  rules.root = newPart<IndexEdge>();
  return rules;
}

export function rootOf(rules: RuleSet): IndexEdge {
  return rules.root;
}

export function newSubject(form: Form, program: ProgramHead, result: usize): Subject {
  const subject = newPart<Subject>();
  subject.form = form;
  subject.program = program;
  // An output has no value, so any word of its own will do.
  subject.result = result !== 0 ? result : changetype<usize>(subject) + offsetof<Subject>("value");
  return subject;
}

/** With no edge `above` it, a branch is outside the index. */
export function newBranch(
  rules: RuleSet,
  above: IndexEdge,
  subject: Subject,
  relation: Relation,
  isNegated: i32,
): IndexBranch {
  const branch = newPart<IndexBranch>();
  branch.subject = subject;
  branch.relation = relation;
  branch.isNegated = isNegated;
  if (above === NO_EDGE) return branch;
  branch.next = above.branches;
  above.branches = branch;
  rules.branchCount++;
  return branch;
}

export function newEdge(branch: IndexBranch): IndexEdge {
  const edge = newPart<IndexEdge>();
  edge.branch = branch;
  edge.next = branch.edges;
  branch.edges = edge;
  return edge;
}

export function newJunction(isOr: i32, capacity: i32): Junction {
  const junction = newPart<Junction>(usize(capacity) << 2);
  junction.isOr = isOr;
  return junction;
}

export function addTerm(junction: Junction, term: usize, isJunction: bool): void {
  store<usize>(
    changetype<usize>(junction) + (usize(junction.count++) << 2),
    term | usize(isJunction),
    offsetof<Junction>(),
  );
}

export function newRule(
  rules: RuleSet,
  leaf: IndexEdge,
  number: i32,
  position: i32,
  condition: Junction,
  output: Subject,
): Rule {
  const rule = newPart<Rule>();
  rule.number = number;
  rule.position = position;
  rule.condition = condition;
  rule.output = output;
  rule.next = leaf.rules;
  leaf.rules = rule;
  rules.positions = max(rules.positions, position + 1);
  return rule;
}

export function removeRule(rule: Rule): void {
  rule.isRemoved = 1;
}
