# An active message that has to wait copies its header. Aborting the request did not give the copy back. The first
# protocol layer, which is the default in 1.14 and 1.15, loses it with this fix too.
format: 1
title: A forced close leaks the copy of a pending active message's header
provider: ucp
version: 1.16.0
without-fixes: am-abort-releases-header
seeds: 10
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - am-send: {ep: ep, copy-header: true, request: sent}
  - ep-close: {ep: ep, force: true}
  - request-wait: {request: sent, result: any}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: leak
    stack: [ucp_proto_am_req_copy_header]
    unless-fixed: am-abort-releases-header
