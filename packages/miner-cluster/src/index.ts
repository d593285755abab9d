export { ClusterError, type ClusterOptions } from './redis.js';
export { type Cluster, type ConnectOptions, connectCluster } from './submit.js';
export { type ClusterWorker, startWorker, type WorkerOptions } from './worker.js';
