# An active message that has no handler should be dropped with a warning. But its entry in the table of handlers was
# read before the id was checked, and until the first handler is set there is no table.
format: 1
title: An active message arrives before any handler is set
provider: ucp
version: 1.20.1
seeds: 20
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - peer-am-send: {from: remote, worker: worker}
  - repeat: {times: 20, steps: [worker-progress: worker]}
  - am-handler: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: null-dereference
    stack: [ucp_am_handler_common, ucp_am_handler]
    unless-fixed: am-id-checked-first
