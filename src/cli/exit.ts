export const Exit = { fine: 0, badInput: 1, wrongCall: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** Ends the command with a message that has no place in a slot or definition. */
export class CommandError extends Error {
  constructor(
    readonly status: Exit,
    message: string,
    readonly help?: string,
  ) {
    super(message);
  }
}
