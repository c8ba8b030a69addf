// What each further thread runs: it builds the command's program again, and evaluates the chunks that it is sent.

import { parentPort, workerData } from "node:worker_threads";
import { evaluate } from "../commands/eval.ts";
import { render } from "../commands/render.ts";
import { route } from "../commands/route.ts";
import { Files } from "../files.ts";
import type { Io } from "../io.ts";
import { startSession } from "../session.ts";
import { type Chunk, evaluateChunk } from "./batch.ts";
import { recordWork } from "./options.ts";
import type { WorkerSetup } from "./threads.ts";

const COMMANDS = { eval: evaluate, render, route };

export type RecordCommandName = keyof typeof COMMANDS;

const { call, cwd, env, unrepeatable, ...setup }: WorkerSetup = workerData;
// The main thread has already printed whatever there is to say about the program.
const silence = { isTerminal: false, isClosed: false, write: async () => {} };
const io: Io = { cwd, env, stdin: { read: async () => 0 }, stdout: silence, stderr: silence };
// The flags are those that commander made for this very command.
const program = await COMMANDS[call.name].build(
  startSession(io, setup, new Files(io, unrepeatable)),
  call.args,
  call.flags as never,
);
const work = recordWork(program, call.flags);

parentPort?.on("message", (chunk: Chunk) => parentPort?.postMessage(evaluateChunk(chunk, work), [chunk.memory]));
parentPort?.postMessage(undefined);
