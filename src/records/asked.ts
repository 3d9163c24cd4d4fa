/** Lists the agents who were asked on a task, and picks out their stances. The lists are reused: copy what you keep. */
export class AskedList {
  /** Everyone at first, and after `read` those who were asked, in ascending order. */
  agents: Int32Array;
  private readonly room: Int32Array;
  /** By length. Each is made once, so that a task allocates nothing. */
  private readonly lists: Int32Array[] = [];
  private readonly picked: Int32Array[] = [];

  constructor(count: number) {
    this.room = new Int32Array(count).map((_, agent) => agent);
    this.agents = this.room;
  }

  read(asked: Uint8Array): Int32Array {
    const { room } = this;
    let count = 0;
    for (let agent = 0; agent < asked.length; agent++) {
      room[count] = agent;
      count += asked[agent];
    }
    this.lists[count] ??= room.subarray(0, count);
    this.agents = this.lists[count];
    return this.agents;
  }

  /** From the stances of all agents, those of `agents`. */
  pick(stances: Int32Array): Int32Array {
    const { agents } = this;
    this.picked[agents.length] ??= new Int32Array(agents.length);
    const picked = this.picked[agents.length];
    for (let k = 0; k < agents.length; k++) picked[k] = stances[agents[k]];
    return picked;
  }
}
