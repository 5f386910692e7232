// One portrait by itself, to tell which of a job's pictures is damaged.
#image(bytes(sys.inputs.svg), format: "svg", width: 1cm)
