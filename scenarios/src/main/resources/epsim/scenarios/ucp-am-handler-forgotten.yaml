# Setting a handler resized the table to end with its id, which dropped the handlers with higher ids, and with them
# their messages. No release had this.
format: 1
title: Setting a handler removes those with higher ids
provider: ucp
version: 1.21.0
without-fixes: am-table-never-shrinks
seeds: 10
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - am-handler: {worker: worker, id: 1}
  - am-handler: {worker: worker, id: 0}
  - peer-am-send: {from: remote, worker: worker, id: 1}
  - am-recv: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: am-table-never-shrinks
