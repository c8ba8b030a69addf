/** What assembly/index.ts exports. A part of a rule set goes by its address, and 0 is none. */
export type Exports = {
  memory: WebAssembly.Memory;
  statusAddress(): number;
  freeAddress(): number;
  ensureMemory(end: number): void;
  seedHash(seed: number): void;
  hasReplacement(start: number, end: number): number;
  tokenizeSource(grammar: number, units: number, length: number, tokens: number): number;
  runningProgram(): number;

  evaluateOne(program: number, start: number, end: number): number;
  openLines(
    program: number,
    condition: number,
    start: number,
    end: number,
    filters: boolean,
    enoughOutput: number,
  ): void;
  openRules(rules: number, start: number, end: number, inLines: boolean, first: boolean, enoughOutput: number): void;
  runBatch(resumes: boolean): void;

  newRuleSet(program: number, ruleSteps: number): number;
  rootOf(rules: number): number;
  newSubject(form: number, program: number, result: number): number;
  newBranch(rules: number, above: number, subject: number, relation: number, isNegated: boolean): number;
  newEdge(branch: number): number;
  newKey(edge: number, kind: number, number: number, room: number): number;
  addKey(text: number, length: number): void;
  newJunction(isOr: boolean, capacity: number): number;
  addTerm(junction: number, term: number, isJunction: boolean): void;
  newRule(rules: number, leaf: number, number: number, position: number, condition: number, output: number): number;
  removeRule(rule: number): void;
  stepsOfSubject(subject: number): number;
};
