// BullMQ as a subject. Answers each line of JSON on standard input with one on standard output.
import { createInterface } from "node:readline";
import { Queue, Worker } from "bullmq";
import { flowSteps } from "./flows.js";
import { steps } from "./workloads.js";

const QUEUE = "bench";

class BullSubject {
  constructor({ address, slots = 100 }) {
    this.slots = slots;
    const url = new URL(address);
    this.connection = { host: url.hostname, port: Number(url.port) };
    this.queue = new Queue(QUEUE, {
      connection: this.connection,
      defaultJobOptions: { removeOnComplete: true },
      streams: { events: { maxLen: 1 } },
    });
  }

  schedule(task) {
    return this.queue.add(QUEUE, task.payload, this.options(task));
  }

  scheduleAll(tasks) {
    return this.queue.addBulk(tasks.map((task) => ({ name: QUEUE, data: task.payload, opts: this.options(task) })));
  }

  async cancel(task) {
    return (await this.queue.remove(task.id, { removeChildren: false })) === 1;
  }

  waiting() {
    return this.queue.getDelayedCount();
  }

  startWorkers(handler) {
    const settings = { connection: this.connection, concurrency: this.slots };
    this.worker = new Worker(QUEUE, async (job) => handler(job.data), settings);
  }

  async close() {
    await this.worker?.close();
    await this.queue.close();
  }

  // A tracked task's priority follows from its number, as in the Java subjects.
  options(task) {
    const timestamp = Date.now();
    const options = { jobId: task.id, timestamp, delay: Math.max(0, task.dueMillis - timestamp) };
    if (this.priorities) options.priority = 1 + (parseInt(task.id.slice(5), 10) % this.priorities);
    return options;
  }
}

let subject;

async function run(request) {
  if (request.step === "open") {
    subject = new BullSubject(request);
    await subject.queue.waitUntilReady();
  } else if (request.step === "close") {
    await subject.close();
  } else {
    return (steps[request.step] ?? flowSteps[request.step])(subject, request);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await run(JSON.parse(line)).catch((error) => {
    console.error(error);
    return { error: String(error) };
  });
  console.log(JSON.stringify(reply ?? {}));
}
process.exit(0);
