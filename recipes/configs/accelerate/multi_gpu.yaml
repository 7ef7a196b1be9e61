# One model trained on several GPUs of one machine; each holds a whole copy. Set the count with --num_processes.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
gpu_ids: all
mixed_precision: "no"  # the run's dtype setting decides
