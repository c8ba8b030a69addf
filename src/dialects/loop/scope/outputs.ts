import { OPEN, type Type } from "../../../types/type.ts";
import type { LoopNode } from "../model.ts";
import type { Followed } from "./followed.ts";

/** What the nodes of a Loop give to the slots that read them. */
export class Outputs {
  /** A node that is not here has an undeclared output. */
  readonly ofNodes = new Map<LoopNode, Type>();
  /** The outputs below which CompozyOS follows fewer paths than their types have. */
  readonly followed = new Map<LoopNode, Followed>();
  /** One element of each fan-out's collection, where that is known. */
  readonly elements = new Map<LoopNode, Type>();

  elementOf(fanOut: LoopNode): Type {
    return this.elements.get(fanOut) ?? OPEN;
  }
}
