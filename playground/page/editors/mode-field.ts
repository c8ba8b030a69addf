// The mode is part of the source editor's state, so that undo takes back a change of mode in its turn.
import { invertedEffects } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import type { Mode } from "../../protocol.ts";
import { LANGUAGES } from "./languages.ts";

export const setMode = StateEffect.define<Mode>();

export const modeField = StateField.define<Mode>({
  create: () => "expr",
  update: (mode, transaction) => modeSetBy(transaction) ?? mode,
});

const language = new Compartment();

export function modeSetBy({ effects }: Transaction): Mode | undefined {
  return effects.findLast((effect) => effect.is(setMode))?.value;
}

export function startingIn(mode: Mode): Extension {
  return [
    modeField.init(() => mode),
    language.of(LANGUAGES[mode]),
    EditorState.transactionExtender.of((transaction) => {
      const next = modeSetBy(transaction);
      return next ? { effects: language.reconfigure(LANGUAGES[next]) } : null;
    }),
    invertedEffects.of((transaction) =>
      modeSetBy(transaction) ? [setMode.of(transaction.startState.field(modeField))] : [],
    ),
  ];
}
