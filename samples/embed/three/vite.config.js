import mooncam from "mooncam/vite";

// Vite 6 needs the target for `await` at the top of a module.
export default { plugins: [mooncam("camera")], build: { target: "es2022" } };
