export default {
  // Lets the worker load the parts of speechtree that it needs, and no others.
  worker: { format: 'es' },
};
