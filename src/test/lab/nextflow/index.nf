process INDEX {
    tag "$sample"
    input: tuple val(sample), val(mebibytes)
    script: "load 0 $mebibytes 12"
}
