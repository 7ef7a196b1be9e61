# One model trained on several machines that share the run folder. On each machine add
# --machine_rank N --main_process_ip ADDRESS; num_processes counts the GPUs of all machines.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 2
num_processes: 16
gpu_ids: all
main_process_port: 29500
rdzv_backend: static
same_network: true
mixed_precision: "no"  # the run's dtype setting decides
