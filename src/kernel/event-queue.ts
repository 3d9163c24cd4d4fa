const INSERTIONS = 2 ** 32;

/**
 * A discrete-event queue, ordered by time, then kind (lower first), then insertion.
 * An event is a kind and a subject, both small integers, so scheduling allocates nothing.
 */
export class EventQueue {
  /** The event that `advance` last took. */
  now = 0;
  kind = 0;
  subject = 0;

  private size = 0;
  private inserted = 0;
  private times = new Float64Array(16);
  private ranks = new Float64Array(16);
  private subjects = new Int32Array(16);

  reset(): void {
    this.now = 0;
    this.size = 0;
    this.inserted = 0;
  }

  schedule(time: number, kind: number, subject: number): void {
    if (this.size === this.times.length) this.grow();
    const { times, ranks, subjects } = this;
    const rank = kind * INSERTIONS + this.inserted++;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (times[parent] < time || (times[parent] === time && ranks[parent] < rank)) break;
      times[at] = times[parent];
      ranks[at] = ranks[parent];
      subjects[at] = subjects[parent];
      at = parent;
    }
    times[at] = time;
    ranks[at] = rank;
    subjects[at] = subject;
  }

  /** Takes the next event, unless there is none at or before `until`. */
  advance(until: number): boolean {
    const { times, ranks, subjects } = this;
    if (this.size === 0 || times[0] > until) return false;
    this.now = times[0];
    this.kind = (ranks[0] / INSERTIONS) | 0;
    this.subject = subjects[0];

    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && this.precedes(child + 1, child)) child++;
      if (this.precedes(last, child)) break;
      times[at] = times[child];
      ranks[at] = ranks[child];
      subjects[at] = subjects[child];
      at = child;
    }
    times[at] = times[last];
    ranks[at] = ranks[last];
    subjects[at] = subjects[last];
    return true;
  }

  private precedes(first: number, second: number): boolean {
    const { times, ranks } = this;
    return times[first] < times[second] || (times[first] === times[second] && ranks[first] < ranks[second]);
  }

  private grow(): void {
    const { times, ranks, subjects } = this;
    this.times = new Float64Array(2 * this.size);
    this.ranks = new Float64Array(2 * this.size);
    this.subjects = new Int32Array(2 * this.size);
    this.times.set(times);
    this.ranks.set(ranks);
    this.subjects.set(subjects);
  }
}
