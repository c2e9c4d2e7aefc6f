peers: [remote]               # remote processes; they receive by themselves
setup:                        # the main thread
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: peer}
  - tag-send: {ep: ep, request: sent}      # without a name for its request, a step waits
  - ep-close: {ep: ep, force: false}       # force cancels what is outstanding
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
