# A keepalive round that has checked UCX_KEEPALIVE_NUM_EPS endpoints leaves its cursor on the next. Freeing an endpoint
# moves the cursor on only if that endpoint has a keepalive lane, and one without error handling has none. The next
# round starts from freed memory. With the default of 128, it takes that many endpoints, or a round that has to wait for
# room. Seen on 1.22.0.
format: 1
title: Keepalive goes on from an endpoint that has been freed
provider: ucp
status: confirmed
seeds: 200
memory: asan
settings: {lanes: 1, keepalive-rounds: 2, keepalive-num-eps: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: none}
  - ep-create: {name: watched, worker: worker, to: remote}
  - tag-send: ep
  - ep-close: ep
  - repeat: {times: 100, steps: [worker-progress: worker]}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_worker_do_ep_keepalive, ucp_worker_do_keepalive_progress]
    unless-fixed: keepalive-leaves-any-ep
