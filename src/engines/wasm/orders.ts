import { Order } from "../../../assembly/shared/opcodes.ts";
import type { Ordering } from "../../ir/nodes.ts";

/** The outcomes of a comparison for which each operator is true. */
export const ACCEPTED_ORDERS: Record<Ordering, number> = {
  less: Order.Less,
  lessOrEqual: Order.Less | Order.Same,
  greater: Order.Greater,
  greaterOrEqual: Order.Greater | Order.Same,
};

export function isOrdering(name: string): name is Ordering {
  return Object.hasOwn(ACCEPTED_ORDERS, name);
}
