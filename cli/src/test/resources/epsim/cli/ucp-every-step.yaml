# Every step of ucp and every block, with nothing wrong. Each result is checked until the peer dies.
format: 1
provider: ucp
seeds: 50
settings: {lanes: 1}
peers: [remote, doomed]
setup:
  - init: ctx
  - worker-create: {name: w, context: ctx, thread-mode: multi}
  - mem-map: {name: memory, context: ctx, allocate: true}
  - mutex: turn
  - am-handler: {worker: w, id: 0}
  - am-handler: {worker: w, id: 1, keep: true}
threads:
  sender:
    copies: 2
    steps:
      - ep-create: {name: ep, worker: w, to: remote, result: ok}
      - rkey-unpack: {name: key, ep: ep, result: ok}
      - one-of:
          - [put: {rkey: key, memory: memory, result: ok}]
          - [get: {rkey: key, memory: memory, result: ok}]
      - repeat: {times: 3, until-error: ep, steps: [tag-send: {ep: ep, request: sent}, request-free: sent]}
      - maybe: [am-send: {ep: ep, copy-header: true, result: ok}]
      - lock: {mutex: turn, steps: [tag-send: {ep: ep, request: last}, request-wait: {request: last, result: ok}]}
      - reuse-buffer: last
      - ep-flush: {ep: ep, result: ok}
      - rkey-destroy: key
      - wait: received
      - ep-close: {ep: ep, force-if-error: true, result: ok}
  receiver:
    - peer-tag-send: {from: remote, worker: w}
    - tag-recv: {worker: w, result: ok}
    - tag-probe: w
    - tag-recv: {worker: w, request: unanswered}
    - request-cancel: unanswered
    - request-wait: {request: unanswered, result: ECANCELED}
    - peer-am-send: {from: remote, worker: w}
    - am-recv: w
    - peer-am-send: {from: remote, worker: w, id: 1, long: true}
    - am-recv: {worker: w, by: release}
    - signal: received
  poller:
    - worker-progress: {worker: w, until: sender}
teardown:
  - worker-flush: {worker: w, result: ok}
  - ep-create: {name: closing, worker: w, to: doomed, on-error: close}
  - tag-send: {ep: closing, result: ok}
  - peer-dies: doomed
  - worker-progress: {worker: w, until-error: closing}
  - if-error: {endpoint: closing, steps: [tag-send: {ep: closing, result: [ECONNRESET, ETIMEDOUT]}]}
  - mem-unmap: memory
  - worker-destroy: w
  - cleanup: ctx
