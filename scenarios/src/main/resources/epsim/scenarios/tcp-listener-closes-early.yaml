# tcp-accept-before-close, with an application's own passive endpoint. One read of the EQ accepts a client's socket,
# and the next follows its pointer to the listener, which has been closed in between.
format: 1
title: A listener closes just after it has accepted a client's socket
provider: tcp
status: confirmed
seeds: 20
peers:
  client:
    steps:
      - connect: server
setup:
  - eq: eq
  - listen: {name: server, eq: eq}
  - sleep: 1s                         # the client connects
  - poll: {eq: eq}
  - close: server
  - poll: {eq: eq}
expect:
  - kind: use-after-free
    stack: [xnet_run_conn, xnet_run_progress, fi_eq_read]
    unless-fixed: close-drops-accepted-sockets
