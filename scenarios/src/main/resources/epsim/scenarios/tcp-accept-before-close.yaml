# One read of the CQ accepts a peer's socket, and the next reads its connection request. An endpoint that closes in
# between leaves the socket with the domain, along with a handle that points to the freed listener. Upstream's
# xnet_pep_close has a TODO for this. No second thread is needed.
format: 1
title: An endpoint closes just after it has accepted a peer's socket
status: confirmed
provider: tcp
version: latest
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s                         # the peer connects
  - poll: cq
  - close: ep
  - maybe:
      - poll: cq
expect:
  - kind: use-after-free
    stack: [xnet_run_conn, xnet_run_progress, fi_cq_read]
    unless-fixed: close-drops-accepted-sockets
  - kind: leak
    stack: [xnet_accept_sock]
    unless-fixed: close-drops-accepted-sockets
