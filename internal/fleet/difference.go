package fleet

// InstanceTypeField is the Field of a change of instance type.
const InstanceTypeField = "InstanceType"

// Difference is one setting in which two launches differ.
type Difference struct {
	// Field is AWS's own name for it, such as MetadataOptions.HttpTokens.
	Field string `json:"field"`
	// From or To is empty where that side does not set it. An image is its id and name.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Withheld is set for user data, of which only the fact that it differs is known.
	Withheld bool `json:"withheld,omitempty"`
}
