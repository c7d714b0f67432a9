// Loaded into the engine. It appends a line of what the process holds to a file, at a steady interval.
const { appendFileSync } = require('node:fs');
const { Socket } = require('node:net');
const { queryObjects } = require('node:v8');

const timer = setInterval(() => {
  // Counting objects collects the garbage first, and also finds timers and sockets that keep no process alive.
  const timers = queryObjects(timer.constructor, { format: 'count' });
  const sockets = queryObjects(Socket, { format: 'count' });
  const { heapUsed, rss } = process.memoryUsage();
  const sample = { heapMb: heapUsed / 2 ** 20, residentMb: rss / 2 ** 20, timers, sockets };
  appendFileSync(process.env.PROBE_FILE, `${JSON.stringify(sample)}\n`);
}, Number(process.env.PROBE_MS)).unref();
