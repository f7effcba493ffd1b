// Package mask recognises secrets where nobody marked them. Text masks them in what a program
// printed, and Finder finds the parts of a value that a provider copied them to.
package mask

// Shown stands in place of a secret.
const Shown = "(sensitive)"

// shortSecret is the length below which a secret turns up by chance. To mask every "1"
// would wreck what is shown, and give the secret away.
const shortSecret = 4
