// A limit on a file's size stands in for a full disk. Unlike the disk it sends a signal, at which a library would exit.
const once = process.once.bind(process);
process.once = (event, listener) => (event === 'SIGXFSZ' ? process : once(event, listener));
