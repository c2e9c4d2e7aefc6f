# UCX #6779, assuming that the device runs no command at all. The test crashes as in ucx-tag-offload-unexpected, but every
# time. When the frozen process is killed, the kernel's eight destroy commands time out 65.5 s apart and leak a slot
# each, as in the report's dmesg. Stopped firmware is no bug of UCX: wait-for-append ends the crash, but the test then
# fails by a time-out, as it should, and the leaks stay.
format: 1
title: test_tag on a device whose firmware has stopped
provider: uct
version: ff33f4304b
seeds: 20
settings:
  device: stalled
setup:
  - prepare-receive: {name: r_ctx, tag: 11, size: 220}
  - post-receive: {receive: r_ctx, result: ok}
  - progress: 1ms
  - send-eager: {receive: r_ctx, protocol: short, result: ok}
  - expect-receive: {receive: r_ctx, as: matched, timeout: 30s}
expect:
  - kind: null-dereference
    message: "0x8"
    stack: [test_tag::unexp_eager, uct_rc_mlx5_iface_tag_handle_unexp]
    unless-fixed: wait-for-append
  - kind: leak
    message: DESTROY_MKEY(0x202)
    stack: [mlx5_cmd_exec, mlx5_core_destroy_mkey]
  - kind: leak
    message: DESTROY_QP(0x501)
    stack: [mlx5_cmd_exec, mlx5_core_destroy_qp]
