// The entry point of report.html, which reads the data that it carries.
import { carriedSource } from "./carried/source";
import { start } from "./shell/frame";
import { addSteering } from "./steering/view";

addSteering();
start(carriedSource());
