# NIXL's UCX backend with its progress thread: one transfer with a notification, and then the disconnection.
# Checked against ai-dynamo/nixl at 8770b655a6, src/plugins/ucx/ucx_backend.cpp and ucx_utils.cpp.
#
# sendXferRange posts a put or a get for each descriptor, frees every request but the last, and flushes the endpoint.
# checkXfer then sends the notification as an eager active message. The error handler only marks the endpoint as failed,
# and closeImpl closes a failed endpoint by force. It frees the close's request without waiting. NIXL sets
# UCX_RNDV_THRESH=inf, with which its puts are tcp's own and not messages.
#
# Left out:
# - Wakeup. The progress thread sleeps in poll() after ucp_worker_arm; here it never sleeps.
# - Several workers, the thread pool, scatter-gather puts, device memory, and the send callback of the notification.
# - NIXL makes no call on an endpoint that it knows to have failed. Here the calls are made, and fail.
# - Releasing a transfer that is still going on, which cancels and frees its requests. ucp_request_cancel does not stop a
#   put or a get, so destroying the key after that breaks rule U12.
format: 1
title: NIXL's UCX backend writes or reads, notifies and disconnects
provider: ucp
seeds: 200
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx, thread-mode: multi}
  - am-handler: worker
  - mem-map: {name: local, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: peer}
  - rkey-unpack: {name: key, ep: ep}
threads:
  user:
    - one-of:
        - - put: {rkey: key, memory: local, request: earlier}
          - put: {rkey: key, memory: local, request: last}
        - - get: {rkey: key, memory: local, request: earlier}
          - get: {rkey: key, memory: local, request: last}
    - request-free: earlier
    - ep-flush: {ep: ep, request: flushed}
    - request-wait: flushed
    - request-wait: last
    - am-send: ep
    - peer-am-send: {from: remote, worker: worker}
    - rkey-destroy: key
    - ep-close: {ep: ep, force-if-error: true, request: closed}
    - request-free: closed
  progress:
    - worker-progress: {worker: worker, until: user}
teardown:
  - mem-unmap: local
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
