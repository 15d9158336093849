/** What is wrong with a script, and where in the text that was being read. */
export class Fault {
  readonly message: string;
  readonly offset: number | undefined;

  constructor(message: string, offset?: number) {
    this.message = message;
    this.offset = offset;
  }

  /** Of two readings of one text, the one that got further is likelier what the writer meant. */
  isAfter(other: Fault): boolean {
    return (this.offset ?? -1) > (other.offset ?? -1);
  }
}

export class TooDeepFault extends Fault {}
