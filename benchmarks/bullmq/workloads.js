// The steps of the Java subjects' Workloads class, with concurrent loops in place of threads.
import { setTimeout as sleep } from "node:timers/promises";

const PAYLOAD_BYTES = 100;
export const BATCH = 1000;
const PARKED_MILLIS = 86_400_000;
const FILL_DELAY_MILLIS = 300;
const MIN_DELAY_MILLIS = 200;
const MAX_DELAY_MILLIS = 600;
const STRAGGLER_MILLIS = 30_000;
const GOLDEN_RATIO = 0.6180339887498949;

const sampleTask = (id, dueMillis) => ({ id, payload: id.padEnd(PAYLOAD_BYTES, "."), dueMillis });
const parked = (index) => sampleTask(`park-${index}`, Date.now() + PARKED_MILLIS);
export const timed = (count, start) => ({ count, nanos: Math.round((performance.now() - start) * 1e6) });

// Node's wall clock has whole milliseconds, which rounds lateness down.
export class Ledger {
  ran = 0;

  constructor(count) {
    this.dueMillis = new Float64Array(count);
    this.ranMillis = new Float64Array(count);
    this.finished = new Promise((resolve) => (this.finish = resolve));
  }

  expect(index, due) {
    this.dueMillis[index] = due;
    return sampleTask(`task-${index}`, due);
  }

  accept = (payload) => {
    const index = payload.startsWith("task-") ? parseInt(payload.slice(5), 10) : -1;
    if (this.ranMillis[index] === undefined || payload.length !== PAYLOAD_BYTES) {
      this.stray = payload;
      this.finish();
    } else if (this.ranMillis[index] === 0) {
      this.ranMillis[index] = Date.now();
      if (++this.ran === this.ranMillis.length) this.finish();
    }
  };

  async awaitRuns(millis) {
    await Promise.race([this.finished, sleep(millis)]);
    if (this.stray !== undefined) throw new Error(`a task ran that was not due or has a damaged payload: ${this.stray}`);
    return this.ran;
  }
}

async function inBulk(subject, count, makeTask) {
  for (let first = 0; first < count; first += BATCH) {
    const length = Math.min(BATCH, count - first);
    await subject.scheduleAll(Array.from({ length }, (_, i) => makeTask(first + i)));
  }
}

let filled;

export const steps = {
  async shape(subject, { priorities }) {
    subject.priorities = priorities;
  },

  async parkInBulk(subject, { first, count }) {
    const start = performance.now();
    await inBulk(subject, count, (i) => parked(first + i));
    return timed(count, start);
  },

  async parkOneByOne(subject, { first, threads, millis }) {
    const start = performance.now();
    let next = first;
    const producer = async () => {
      while (performance.now() - start < millis) await subject.schedule(parked(next++));
    };
    await Promise.all(Array.from({ length: threads }, producer));
    return timed(next - first, start);
  },

  async fill(subject, { count }) {
    filled = new Ledger(count);
    await inBulk(subject, count, (i) => filled.expect(i, Date.now() + FILL_DELAY_MILLIS));
    await sleep(FILL_DELAY_MILLIS + 100);
  },

  async drain(subject, { millis }) {
    const start = performance.now();
    subject.startWorkers(filled.accept);
    return timed(await filled.awaitRuns(millis), start);
  },

  async work(subject, { handlerMillis }) {
    const startMicros = [];
    let [sleeps, slept] = [0, 0];
    subject.startWorkers(async (payload) => {
      const start = performance.now();
      startMicros.push(Math.round(start * 1000));
      filled.accept(payload);
      await sleep(handlerMillis);
      sleeps++;
      slept += performance.now() - start;
    });
    const ran = await filled.awaitRuns(2 * STRAGGLER_MILLIS);
    if (ran < filled.ranMillis.length) throw new Error(`only ${ran} of ${filled.ranMillis.length} tasks ran in time`);
    return { micros: startMicros, sleptMillis: slept / sleeps };
  },

  async pace(subject, { count, perSecond }) {
    const ledger = new Ledger(count);
    subject.startWorkers(ledger.accept);
    const start = Date.now();
    const calls = [];
    for (let i = 0; i < count; i++) {
      const sendAt = start + Math.floor((i * 1000) / perSecond);
      if (sendAt > Date.now()) await sleep(sendAt - Date.now());
      const delay = MIN_DELAY_MILLIS + Math.floor(Math.random() * (MAX_DELAY_MILLIS - MIN_DELAY_MILLIS));
      calls.push(subject.schedule(ledger.expect(i, sendAt + delay)));
    }
    await Promise.all(calls);
    const ran = await ledger.awaitRuns(STRAGGLER_MILLIS);
    if (ran < count) throw new Error(`only ${ran} of ${count} tasks ran in time`);
    return { micros: Array.from(ledger.ranMillis, (ranAt, i) => (ranAt - ledger.dueMillis[i]) * 1000) };
  },

  async cancel(subject, { among, count, millis }) {
    const end = performance.now() + millis;
    const micros = [];
    for (let i = 0; i < count && performance.now() < end; i++) {
      const task = parked(Math.floor(((0.5 + i * GOLDEN_RATIO) % 1) * among));
      const start = performance.now();
      if (!(await subject.cancel(task))) throw new Error(`${task.id} was not there to cancel`);
      micros.push(Math.floor((performance.now() - start) * 1000));
    }
    return { micros };
  },

  async waiting(subject) {
    return { count: await subject.waiting() };
  },

  async collect() {
    globalThis.gc();
  },
};
