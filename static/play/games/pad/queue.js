// Writes that the server has not yet acknowledged. They outlive the page, in localStorage.
export class Queue {
  constructor(name) {
    this.name = name;
    this.inMemory = [];
    this.stored = true;
  }

  // Read afresh each time, as another tab may share this queue.
  get writes() {
    try {
      if (this.stored) this.inMemory = JSON.parse(localStorage.getItem(this.name)) || [];
    } catch {
      this.stored = false;
    }
    return this.inMemory;
  }

  set writes(writes) {
    this.inMemory = writes;
    try {
      if (writes.length) localStorage.setItem(this.name, JSON.stringify(writes));
      else localStorage.removeItem(this.name);
    } catch {
      this.stored = false;
    }
  }

  add(write) {
    // Plain http has no crypto.randomUUID.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.writes = [...this.writes, { ...write, key, at: Date.now() }];
  }

  // A hand that was undone before it could be sent is not waiting, and nor is its undo.
  handsWaiting() {
    const hands = new Set();
    for (const { action, game, number } of this.writes) {
      if (action === "hand") hands.add(`${game} ${number}`);
      if (action === "undo") hands.delete(`${game} ${number}`);
    }
    return hands.size;
  }

  acknowledge(delivered) {
    const keys = new Set(delivered.map((write) => write.key));
    this.writes = this.writes.filter((write) => !keys.has(write.key));
  }
}
