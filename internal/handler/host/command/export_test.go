package command

const MaxStdoutBytes = maxStdoutBytes
