// Matches one record: the index finds the rules that are not plainly false, and those are then decided in their order.
// All that this needs to go on is kept outside the stack, because a failure in a subject unwinds the core.

import { allocate, keepArena } from "../base/arena.ts";
import { Cell } from "../base/cell.ts";
import { Evaluation } from "../base/evaluation.ts";
import { beginText, outputLength } from "../base/output.ts";
import { logEntry } from "../log.ts";
import { Logged } from "../shared/layout.ts";
import { Form, OWN_CAUSE, RuleVerdict, TermResult } from "../shared/rule-sets.ts";
import { textSteps } from "../shared/steps.ts";
import { resetCalls } from "../vm/calls.ts";
import { settle } from "./branches.ts";
import {
  IndexBranch,
  IndexEdge,
  Junction,
  MOST_STEPS,
  NO_BRANCH,
  NO_EDGE,
  NO_JUNCTION,
  NO_RULE,
  NO_SUBJECT,
  Rule,
  RuleSet,
  Subject,
} from "./parts.ts";
import { abandonSubjects, dropUnfinishedOutput, evaluateSubject, Matching } from "./subjects.ts";

/** A stack of the branches that are still to be followed. */
let pending: usize = 0;
let pendingTop: usize = 0;
/** A bit for the position of each rule that the index let through, and by position the rule. */
let candidateBits: usize = 0;
let candidateBitsEnd: usize = 0;
let candidates: usize = 0;
/** The word of bits that is being worked through. */
let nextBits: usize = 0;
let stopsAtFirst = false;
/** The index may take half of the steps. What it leaves unsettled is settled in the order of the rules, from the rest. */
let reserve: i64 = 0;
/** The rule whose output is being written, and the steps that it has taken. */
let writing = NO_RULE;
let spent: i64 = 0;
/** Of the last term that failed. */
let cause: usize = 0;

export function beginMatching(rules: RuleSet, context: Cell, first: bool): void {
  Matching.stamp++;
  Matching.context = context;
  Matching.ruleSteps = rules.ruleSteps;
  Matching.steps = i64(min(rules.program.steps, MOST_STEPS));
  reserve = Matching.steps >> 1;
  Matching.steps -= reserve;
  Matching.written = outputLength();
  stopsAtFirst = first;
  writing = NO_RULE;
  const bitsSize = usize((rules.positions + 63) >> 6) << 3;
  candidateBits = nextBits = allocate(bitsSize);
  candidateBitsEnd = candidateBits + bitsSize;
  memory.fill(candidateBits, 0, bitsSize);
  candidates = allocate(usize(rules.positions) << 2);
  pending = pendingTop = allocate(usize(rules.branchCount) << 2);
  keepArena();
  reach(rules.root);
}

/** Goes on from where it was. `resumes` says that a failure has unwound the core since. */
export function continueMatching(resumes: bool): void {
  if (resumes) abandonSubjects();
  // Outside a subject, work is counted against `Matching.steps` alone.
  Evaluation.steps = i64.MAX_VALUE;
  while (pendingTop !== pending) follow(load<IndexBranch>(pendingTop - 4));
  Matching.steps += reserve;
  reserve = 0;
  for (; nextBits < candidateBitsEnd; nextBits += 8) {
    for (let bits = load<u64>(nextBits); bits !== 0; ) {
      const rule = load<Rule>(candidates + ((((nextBits - candidateBits) << 3) + usize(ctz(bits))) << 2));
      if (decideRule(rule) && stopsAtFirst) return;
      bits &= bits - 1;
      store<u64>(nextBits, bits);
    }
  }
}

// @inline
function reach(edge: IndexEdge): void {
  for (let rule = edge.rules; rule !== NO_RULE; rule = rule.next) {
    if (rule.isRemoved) continue;
    const word = candidateBits + (usize(rule.position >> 6) << 3);
    store<u64>(word, load<u64>(word) | (u64(1) << u64(rule.position & 63)));
    store<Rule>(candidates + (usize(rule.position) << 2), rule);
  }
  for (let branch = edge.branches; branch !== NO_BRANCH; branch = branch.next) {
    store<IndexBranch>(pendingTop, branch);
    pendingTop += 4;
  }
}

/** An edge that is an error is followed too: the rules below it fail, unless another of their tests is false. */
function follow(branch: IndexBranch): void {
  if (branch.stamp !== Matching.stamp) settle(branch);
  if (Matching.steps < 0) branch.stamp = 0;
  pendingTop -= 4;
  if (branch.otherwise === TermResult.False && !branch.isNegated) {
    for (let edge = branch.hits; edge !== NO_EDGE; edge = edge.nextHit) reach(edge);
    return;
  }
  for (let edge = branch.edges; edge !== NO_EDGE; edge = edge.next) {
    if (!branch.isNegated || edge.stamp !== Matching.stamp) reach(edge);
  }
}

/** Whether it matched. */
function decideRule(rule: Rule): bool {
  if (rule === writing) return finishOutput(rule);
  if (Matching.steps < 0) return conclude(rule, RuleVerdict.NotReached, OWN_CAUSE);
  if (rule.condition === NO_JUNCTION) return conclude(rule, RuleVerdict.Undecided, OWN_CAUSE);
  const answer = answerOfRule(rule.condition);
  if (answer === TermResult.False) return false;
  if (spent > Matching.ruleSteps) return conclude(rule, RuleVerdict.OverBudget, OWN_CAUSE);
  if (answer !== TermResult.True)
    return conclude(rule, Matching.steps < 0 ? RuleVerdict.NotReached : RuleVerdict.Failed, cause);
  if (rule.output === NO_SUBJECT) return conclude(rule, RuleVerdict.Matched, 0);
  writing = rule;
  resetCalls();
  beginText();
  evaluateSubject(rule.output);
  return finishOutput(rule);
}

function finishOutput(rule: Rule): bool {
  const length = outputLength() - Matching.written;
  const isOver = spent + rule.output.steps + textSteps(i32(length)) > Matching.ruleSteps;
  if (isOver || rule.output.stoppedBy !== NO_SUBJECT || length > rule.output.program.outputLength) {
    dropUnfinishedOutput();
    return conclude(rule, isOver ? RuleVerdict.OverBudget : RuleVerdict.OutputFailed, changetype<usize>(rule.output));
  }
  conclude(rule, RuleVerdict.Matched, length);
  Matching.written += length;
  // A step for each byte bounds all the outputs of a record together.
  Matching.steps -= length;
  return true;
}

function conclude(rule: Rule, verdict: RuleVerdict, detail: usize): bool {
  const entry = logEntry(rule.number, verdict, Matching.written);
  store<usize>(entry, detail, Logged.Detail * 4);
  return verdict === RuleVerdict.Matched;
}

/** The top-level `&&`, where a false term counts even after one that stopped. */
// @inline
function answerOfRule(condition: Junction): TermResult {
  let answer = TermResult.True;
  let firstCause: usize = 0;
  spent = 0;
  for (let position = 0; position < condition.count && spent <= Matching.ruleSteps; position++) {
    const next = answerOf(condition.term(position));
    if (next === TermResult.False) return next;
    if (next > answer) {
      answer = next;
      firstCause = cause;
    }
  }
  cause = firstCause;
  return answer;
}

function answerOf(term: usize): TermResult {
  return (term & 1) === 0
    ? answerOfEdge(changetype<IndexEdge>(term))
    : answerOfJunction(changetype<Junction>(term - 1));
}

function answerOfJunction(junction: Junction): TermResult {
  const decisive = junction.isOr ? TermResult.True : TermResult.False;
  let answer = junction.isOr ? TermResult.False : TermResult.True;
  let firstCause: usize = 0;
  for (let position = 0; position < junction.count; position++) {
    if (spent > Matching.ruleSteps) return TermResult.Stopped;
    const next = answerOf(junction.term(position));
    if (next === decisive || next === TermResult.Stopped) return next;
    if (next === TermResult.Error && answer !== TermResult.Error) {
      answer = next;
      firstCause = cause;
    }
  }
  cause = firstCause;
  return answer;
}

// @inline
function answerOfEdge(edge: IndexEdge): TermResult {
  const branch = edge.branch;
  if (branch.stamp !== Matching.stamp) settle(branch);
  const subject = branch.subject;
  const isHit = edge.stamp === Matching.stamp;
  // Alone, an `exists` would have ended at the turn that hit.
  if (subject.stamp === Matching.stamp && !(isHit && subject.form === Form.Each)) spent += stepsOf(subject);
  if (isHit || branch.otherwise === TermResult.False)
    return isHit !== (branch.isNegated !== 0) ? TermResult.True : TermResult.False;
  cause = branch.cause;
  return branch.otherwise;
}

// @inline
function stepsOf(subject: Subject): i64 {
  return subject.stoppedBy === NO_SUBJECT ? subject.steps : max(subject.steps, subject.stoppedBy.steps);
}

/** For the message about the costliest rules. */
export function stepsOfSubject(subject: Subject): f64 {
  return subject.stamp === Matching.stamp ? f64(subject.steps) : 0;
}
