"""The reference artifact service. `service.Service` joins its parts."""
