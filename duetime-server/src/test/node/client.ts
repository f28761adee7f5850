// Calls the server through types that are generated from its OpenAPI description, so a mismatch fails to compile.
import createClient from 'openapi-fetch';
import type { paths } from './api.js';

declare const process: { argv: string[] };

const [baseUrl, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const type = 'remind';
const id = 'a/b 订单';

const one = await api.POST('/api/tasks', { body: { type, id, payload: { text: 'moved' }, afterMillis: 3_600_000 } });
const tasks = [
  { id: 'now', payload: { text: 'in bulk' } },
  { id: 'never', payload: { text: 'cancelled' }, afterMillis: 3_600_000 },
];
const bulk = await api.POST('/api/tasks/bulk', { body: { type, tasks } });
const found = await api.GET('/api/tasks/find', { params: { query: { type, id } } });
const moved = await api.POST('/api/tasks/reschedule', { body: { type, id, afterMillis: 0 } });
const cancelled = await api.POST('/api/tasks/cancel', { body: { type, id: 'never' } });
const foreign = await api.GET('/api/tasks', { params: { query: { type: 'payroll' } } });

console.log(
  one.data?.outcome,
  bulk.data?.items.map((item) => item.outcome).join('+'),
  found.data?.state,
  moved.data?.outcome,
  cancelled.data?.outcome,
  foreign.error?.status,
);
