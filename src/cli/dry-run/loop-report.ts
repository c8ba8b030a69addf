import { type Paint, printable } from "../../source/format.ts";
import { childAddress } from "../../source/path.ts";
import { writeJson } from "../../value/json-writer.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value } from "../../value/value.ts";
import { harmless } from "../terminal.ts";
import { block, type ReportRow } from "./block.ts";
import type { LoopWalk, NodeStep } from "./loop-walk.ts";
import { END_OF_WALK, unansweredNodes } from "./messages.ts";

/** A step for people. It has been masked. */
export function stepText({ node, kind, lane, action = {}, output, error, note }: NodeStep, paint: Paint): string {
  const about = [kind, lane && `lane ${lane.join(".")}`].filter(Boolean).join(", ");
  const { params, lanes, ...rest } = action;
  const rows = [
    ...rowsOf("", params),
    ...rowsOf("", rest),
    ...(isArray(lanes) ? laneRows(lanes) : []),
    ...(output === undefined ? [] : [row("output", writeJson(output))]),
    ...(error ? [row("error", `${error.code}: ${error.message}`)] : []),
    ...(note ? [row("note", note)] : []),
  ];
  return block(paint("place", printable(node)) + (about && ` (${printable(about)})`), rows);
}

export function endingText({ status, fault, unanswered }: LoopWalk, paint: Paint): string {
  const rows = [row("note", fault ? `the walk stops at the error in ${fault.node}` : END_OF_WALK)];
  if (fault && unanswered.size > 0) rows.push(row("help", unansweredNodes([...unanswered])));
  return block(paint(status === "failed" ? "error" : "help", status), rows);
}

/** One row for each leaf, so that a prompt reads as text however deep it lies. */
function rowsOf(address: string, value: Value | undefined): ReportRow[] {
  if (value === undefined) return [];
  if (isObject(value) && (address === "" || keysOf(value).length > 0)) {
    return keysOf(value).flatMap((key) => rowsOf(childAddress(address, key), value[key]));
  }
  if (isArray(value) && value.some(isObject))
    return value.flatMap((item, at) => rowsOf(childAddress(address, at), item));
  if (typeof value !== "string") return [row(address, writeJson(value))];
  const lines = value.replace(/\n$/, "").split(/\r?\n/);
  return lines.length === 1
    ? [row(address, lines[0])]
    : [row(address, ""), ...lines.map((line) => row(`  | ${line}`, ""))];
}

function laneRows(lanes: readonly Value[]): ReportRow[] {
  const rows = lanes.filter(isObject).map(({ index, item }) => row(`lane ${index}`, writeJson(item ?? null)));
  return rows.length > 0 ? rows : [row("lanes", "none")];
}

function row(label: string, text: string): ReportRow {
  return [printable(label), printable(harmless(text))];
}
