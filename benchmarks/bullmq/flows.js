// A parent job with many children, as BatchSubject runs a batch.
import { setTimeout as sleep } from "node:timers/promises";
import { FlowProducer, Worker } from "bullmq";
import { BATCH, Ledger, timed } from "./workloads.js";

const PARENT = { name: "final", queueName: "final", opts: { jobId: "final", removeOnComplete: true } };
const GATE = { name: "gate", queueName: "gate", opts: { jobId: "gate" } };
const PATIENCE_MILLIS = 100_000;

function children(subject, ledger, first, length, parent) {
  const name = subject.queue.name;
  return Array.from({ length }, (_, i) => {
    const task = ledger.expect(first + i, 0);
    return { name, queueName: name, data: task.payload, opts: { jobId: task.id, removeOnComplete: true, parent } };
  });
}

// One transaction, so no child starts before all are stored.
function addWhole(subject, flows, ledger, count) {
  return flows.add({ ...PARENT, children: children(subject, ledger, 0, count) });
}

// Children run while others are still added. One that no worker takes holds the parent back until all are there.
async function addStreamed(subject, flows, ledger, count) {
  const { job, children: gates } = await flows.add({ ...PARENT, children: [GATE] });
  const parent = { id: job.id, queue: job.queueQualifiedName };
  for (let first = 0; first < count; first += BATCH) {
    await subject.queue.addBulk(children(subject, ledger, first, Math.min(BATCH, count - first), parent));
  }
  await gates[0].job.removeChildDependency();
}

export const flowSteps = {
  async batch(subject, { count, streamed }) {
    const settings = { connection: subject.connection };
    const ledger = new Ledger(count);
    const flows = new FlowProducer(settings);
    let report;
    const finalStep = new Promise((resolve) => (report = resolve));
    let [start, finalSteps] = [0, 0];
    const parentWorker = new Worker(
      PARENT.queueName,
      async () => {
        finalSteps++;
        report({ time: timed(count, start), ranBefore: ledger.ran });
      },
      settings,
    );
    try {
      subject.startWorkers(ledger.accept);
      await Promise.all([flows, parentWorker, subject.worker].map((client) => client.waitUntilReady()));
      start = performance.now();
      await (streamed ? addStreamed : addWhole)(subject, flows, ledger, count);
      const outcome = await Promise.race([finalStep, sleep(PATIENCE_MILLIS)]);
      const ran = await ledger.awaitRuns(0);
      await parentWorker.close();
      if (finalSteps !== 1) throw new Error(`${finalSteps} parents ran, and ${ran} of ${count} children`);
      if (outcome.ranBefore < count) throw new Error(`the parent ran after ${outcome.ranBefore} of ${count} children`);
      return outcome.time;
    } finally {
      await Promise.all([flows.close(), parentWorker.close()]);
    }
  },
};
