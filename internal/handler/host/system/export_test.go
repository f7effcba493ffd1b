package system

// SettleTime lets a test wait for a crash for as long as that takes.
var SettleTime = &settleTime
