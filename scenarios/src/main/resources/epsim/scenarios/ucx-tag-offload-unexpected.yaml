# UCX #6779. The test posts a tag, polls for 1 ms and sends, without knowing that the device has appended the tag. If it
# has not, the message is unexpected, and the test's callback takes the immediate data of a short send, 0, for a pointer.
# Why the device missed was never established. Here it is assumed to be slow; ucx-tag-offload-unexpected-stalled
# assumes that it has stopped. Upstream has no fix; wait-for-append is ours.
format: 1
title: test_tag's message overtakes the command that posts its tag
provider: uct
version: ff33f4304b
seeds: 500
settings:
  device: slow
setup:
  - prepare-receive: {name: r_ctx, tag: 11, size: 220}
  - post-receive: {receive: r_ctx, result: ok}
  - progress: 1ms
  - send-eager: {receive: r_ctx, protocol: short, result: ok}
  - expect-receive: {receive: r_ctx, as: matched, timeout: 30s}
expect:
  - kind: null-dereference
    message: "0x8"
    stack:
      - test_tag::unexp_eager
      - uct_rc_mlx5_iface_tag_handle_unexp
      - uct_rc_mlx5_iface_common_poll_rx
      - uct_rc_mlx5_iface_progress
      - uct_rc_mlx5_iface_progress_tm
      - ucs_callbackq_dispatch
      - uct_worker_progress
      - test_tag::test_tag_expected
    unless-fixed: wait-for-append
